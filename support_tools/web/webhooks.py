"""Where other services call us."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from support_tools.server import server


async def easypost(request: Request) -> Response:
    if pushes := server().desk.setup.pushes:
        return await pushes.receive(request)
    return PlainTextResponse("No webhook secret is set.", 401)
