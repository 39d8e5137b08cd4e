"""Photos: what is kept of a file, who may add and see one, and the picker in a browser."""

import asyncio
import itertools
import os
import struct
import time
import warnings
import zlib
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect
from sqlalchemy import delete

from support_tools.chat import photos as chat_photos
from support_tools.domain import apart
from support_tools.domain.photos import KEPT_SIDE, LARGEST_FILE, PER_CHAT_OR_MAIL, BadPhoto, from_file, reencode
from support_tools.domain.tickets import Standing
from support_tools.staff import forgetting, inbox
from support_tools.store import conversations, photos, tables, threads, tickets
from support_tools.store.database import open_database
from tests.browsing import log_in, say
from tests.pictures import picture
from tests.product import PASSWORD


def opened(jpeg):
    return Image.open(BytesIO(jpeg))


def png_claiming(width, height):
    file = picture(kind="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + file[24:29]
    return file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:]


def request(db, browser, kind="damaged", ticket=None):
    """A chat of the browser's, with a ticket."""
    ticket = ticket or tickets.create(db, kind, "chat", Standing(email="ida@example.com"), "It broke.", "en")
    tickets.join(db, ticket.id, conversations.start(db, browser).id, None)
    return ticket


def add(shop, browser, file):
    try:
        return shop.wait(chat_photos.add, shop.desk.setup, browser, file)
    except BadPhoto as bad:
        return bad.reason


def test_only_upright_pixels_are_kept():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "secret"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"secret"
    photo = reencode(picture(4000, 3000, exif=exif, comment="secret", xmp=b"secret", icc_profile=b"secret") + b"secret")
    assert opened(photo.jpeg).size == (KEPT_SIDE * 3 // 4, KEPT_SIDE)
    assert all(b"secret" not in jpeg and not opened(jpeg).getexif() for jpeg in photo)


def test_damaged_metadata_never_raises_anything_but_a_refusal():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make], exif[ExifTags.Base.XResolution] = 6, "Maker", 72.0
    file = picture(40, 20, exif=exif)
    tags = file.index(b"Exif") + 14
    with warnings.catch_warnings(action="ignore"):
        for at, byte in itertools.product(range(tags, tags + 38), (1, 2, 5, 7, 12)):
            with suppress(BadPhoto):
                assert sorted(opened(reencode(file[:at] + bytes([byte]) + file[at + 1 :]).jpeg).size) == [20, 40]


@pytest.mark.parametrize(
    ("options", "colour"),
    [
        ({"kind": "PNG", "mode": "RGBA", "colour": (0, 0, 0, 0)}, (255, 255, 255)),
        ({"kind": "PNG", "mode": "P", "colour": "red"}, (255, 0, 0)),
        ({"kind": "WEBP", "colour": "red"}, (255, 0, 0)),
        ({"kind": "PNG", "mode": "I;16", "colour": 128 * 256}, (128, 128, 128)),
        ({"mode": "CMYK", "colour": (0, 255, 255, 0)}, (255, 0, 0)),
        ({"mode": "L", "colour": 128, "width": 9000, "height": 1}, (128, 128, 128)),
    ],
)
def test_each_way_of_saving_gives_the_same_picture(options, colour):
    assert opened(reencode(picture(**options)).jpeg).getpixel((0, 0)) == pytest.approx(colour, abs=4)


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (b"", "not_a_photo"),
        (b"<svg onload='alert(1)'/>", "not_a_photo"),
        (picture(kind="TIFF"), "not_a_photo"),
        (picture()[:700], "not_a_photo"),
        (png_claiming(9000, 9000), "too_large"),
        (png_claiming(90_000, 90_000), "too_large"),
        (picture().ljust(LARGEST_FILE + 1), "too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_anything_else_is_refused_with_its_reason(file, reason):
    with pytest.raises(BadPhoto, match=reason):
        asyncio.run(from_file(file))


@pytest.mark.parametrize("work", [(bytearray, 2**31), (time.sleep, 60), (os._exit, 1)])
def test_work_that_runs_away_ends_only_its_own_process(work):
    with pytest.raises(apart.TooMuch):
        apart.run(*work, seconds=2)


def test_a_chat_adds_a_few_photos_and_sees_only_its_own(either_shop):
    shop = either_shop
    ticket = shop.write(request, "ida")
    shop.write(request, "other", ticket=ticket)
    files = [picture(100 + n) for n in range(PER_CHAT_OR_MAIL + 1)]
    rooms = [add(shop, "ida", file).room for file in [files[0], *files[:-1]]]
    assert rooms == [4, 4, 3, 2, 1, 0] and add(shop, "ida", files[-1]) == "too_many"
    assert len(shop.read(photos.by_entry, ticket.id)) == PER_CHAT_OR_MAIL
    assert shop.wait(chat_photos.album, shop.desk.setup, "other").thumbnails == []


def test_only_an_open_request_about_an_item_takes_photos(shop):
    shop.write(request, "cancelling", "cancel")
    shop.write(tickets.change, shop.write(request, "closed"), state="closed")
    shop.write(request, "ended")
    shop.wait(shop.desk.end, "ended")
    for browser in ("stranger", "cancelling", "closed", "ended"):
        with pytest.raises(BadPhoto, match="no_request"):
            shop.wait(chat_photos.admit, shop.desk.setup, browser, "client")


def test_one_address_gets_a_small_share_of_uploads(shop):
    shop.write(request, "ida")
    for _ in range(chat_photos.UPLOADS):
        shop.wait(chat_photos.admit, shop.desk.setup, "ida", "flooding")
    with pytest.raises(BadPhoto, match="not_now"):
        shop.wait(chat_photos.admit, shop.desk.setup, "ida", "flooding")
    shop.wait(chat_photos.admit, shop.desk.setup, "ida", "another")


def test_a_photo_stops_a_close_that_has_not_seen_it(shop):
    ticket = shop.write(request, "ida")
    act = inbox.Act("Ana", ticket.reference, shop.read(threads.latest_id, ticket.id))
    add(shop, "ida", picture())
    with pytest.raises(inbox.ThreadChanged):
        shop.write(inbox.close, act)


def test_photos_are_erased_with_their_conversation_or_customer(either_shop):
    shop = either_shop
    for browser in ("first", "second"):
        shop.write(request, browser)
        add(shop, browser, picture())
    shop.write(lambda db: db.execute(delete(tables.conversations).where(tables.conversations.c.browser == "first")))
    assert [bool(shop.read(photos.find, photo_id)) for photo_id in (1, 2)] == [False, True]
    forgetting.forget(shop.database, "ida@example.com")
    assert not shop.read(photos.find, 2)


def test_the_routes_refuse_strangers_and_oversized_files(demo):
    with open_database(demo.folder / "data/demo.db") as database, database.writing() as db:
        request(db, "ida")

    def post(browser, file):
        return demo.http.post("/photos", content=file, headers={"X-Browser": browser}).status_code

    assert [post("eve", picture()), post("ida", b"%PDF"), post("ida", bytes(LARGEST_FILE + 1))] == [404, 415, 413]
    assert (post("ida", picture()), demo.http.get("/staff/photos/1").status_code) == (200, 404)
    demo.http.post("/staff/login", data={"password": PASSWORD})
    assert opened(demo.http.get("/staff/photos/1").content).size == (400, 300)
    assert demo.http.get(f"/staff/photos/{10**30}").status_code == 404


def test_a_shopper_adds_a_photo_in_the_chat_and_staff_see_it(demo, visit):
    page = visit(demo.url, width=390)
    say(page, "Order 4524 arrived broken. My email is ben@example.com")
    reference = say(page, "yes").locator(".pd-ticket strong").inner_text()
    files = [("lid.jpg", picture()), ("invoice.pdf", b"%PDF")]
    page.get_by_label("Add photos").set_input_files(
        [{"name": name, "mimeType": "image/jpeg", "buffer": file} for name, file in files]
    )
    expect(page.locator(".pd-picker [role=status]")).to_contain_text("invoice.pdf: We can only take photos")
    expect(page.get_by_alt_text("Your photo")).to_have_count(1)
    page.reload()
    expect(page.get_by_alt_text("Your photo")).to_have_count(1)

    staff = log_in(visit(f"{demo.url}/admin-inbox?ticket={reference}"))
    expect(staff.get_by_alt_text("The shopper's photo 1")).to_have_js_property("naturalWidth", 240)
