"""A shopper's photo. Only its pixels are kept: the file, with its place, time and camera, is not."""

from io import BytesIO
from typing import Literal, NamedTuple

from support_tools.domain import apart
from support_tools.domain.results import TicketKind
from support_tools.domain.words.about_photos import PHOTO_REFUSED

Reason = Literal["not_a_photo", "too_large", "too_many", "no_request", "not_now"]

KINDS: tuple[TicketKind, ...] = ("damaged", "wrong_item")
"""The requests for which the chat asks for photos."""
FORMATS = ("JPEG", "PNG", "WEBP")
LARGEST_FILE = 15_000_000
MOST_PIXELS = 70_000_000
PER_CHAT_OR_MAIL, PER_TICKET = 5, 20
KEPT_SIDE, THUMBNAIL_SIDE = 1600, 240


class BadPhoto(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Photo(NamedTuple):
    jpeg: bytes
    thumbnail: bytes


def explain(reason: Reason) -> str:
    return PHOTO_REFUSED[reason](megabytes=LARGEST_FILE // 10**6, megapixels=MOST_PIXELS // 10**6)


async def from_file(file: bytes) -> Photo:
    if len(file) > LARGEST_FILE:
        raise BadPhoto("too_large")
    try:
        return await apart.run_async(reencode, file)
    except apart.TooMuch:
        raise BadPhoto("too_large") from None


def reencode(file: bytes) -> Photo:
    """The new picture is upright, on white, and no larger than staff need."""
    from PIL import Image, ImageOps  # The server's own process never decodes an image.

    try:
        with Image.open(BytesIO(file), formats=FORMATS) as original:
            if original.width * original.height > MOST_PIXELS:
                raise BadPhoto("too_large")
            is_16_bit = original.mode == "I;16"  # Pillow would turn all but its darkest greys white.
            image = original.point(lambda grey: grey / 256).convert("L") if is_16_bit else original
            image.thumbnail((KEPT_SIDE, KEPT_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (BadPhoto, Image.DecompressionBombError, MemoryError):
        raise BadPhoto("too_large") from None
    except Exception:  # A damaged file, or its metadata, makes Pillow raise errors of every kind.
        raise BadPhoto("not_a_photo") from None
    pixels = Image.new("RGB", upright.size, "white")
    pixels.paste(upright, mask=upright)

    def jpeg(side: int) -> bytes:
        pixels.thumbnail((side, side))
        pixels.save(encoded := BytesIO(), "JPEG", quality=80)
        return encoded.getvalue()

    return Photo(jpeg(KEPT_SIDE), jpeg(THUMBNAIL_SIDE))
