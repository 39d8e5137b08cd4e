"""Reading what a request brings."""

from urllib.parse import parse_qsl

from starlette.requests import Request

LARGEST_BODY = 32_000


class TooLarge(Exception):
    pass


async def body_of(request: Request, most_bytes: int = LARGEST_BODY) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise TooLarge
    return bytes(body)


async def form_of(request: Request) -> dict[str, str]:
    """A posted form, which is empty if it is oversized."""
    try:
        return dict(parse_qsl((await body_of(request)).decode(errors="replace")))
    except TooLarge:
        return {}


def client_of(request: Request) -> str:
    """uvicorn has already put the visitor's address in place of a trusted proxy's."""
    return request.client.host if request.client else "unknown"
