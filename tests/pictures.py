"""Image files for tests."""

from io import BytesIO

from PIL import Image


def picture(width=400, height=300, colour="teal", kind="JPEG", mode="RGB", **options):
    Image.new(mode, (width, height), colour).save(file := BytesIO(), kind, **options)
    return file.getvalue()
