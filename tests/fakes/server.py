"""An ASGI app on a loopback port, in a thread."""

import socket
import threading

import uvicorn
from starlette.requests import Request


class Loopback:
    """Subclasses define `async def answer(request) -> Response`."""

    def __init__(self):
        async def app(scope, receive, send):
            response = await self.answer(Request(scope, receive))
            await response(scope, receive, send)

        self._socket = socket.create_server(("127.0.0.1", 0), backlog=2048)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(app, lifespan="off", log_config=None, log_level="critical", timeout_keep_alive=60)
        self._server = uvicorn.Server(config)
        threading.Thread(target=self._server.run, args=[[self._socket]], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._server.should_exit = self._server.force_exit = True
