"""Adding a shopper's photos to their request."""

import secrets
from typing import NamedTuple

from sqlalchemy import Connection

from support_tools.domain.photos import KINDS, BadPhoto, Photo, from_file
from support_tools.domain.tickets import Ticket
from support_tools.store import conversations, guesses, handover, photos, tickets
from support_tools.wiring import Setup

UPLOADS = 20
"""The most uploads from one network address in `guesses.WINDOW`, whether or not they turn out to be photos."""


class Album(NamedTuple):
    """A request that takes photos, and those that this chat has added to it."""

    ticket: Ticket
    conversation_id: int
    thumbnails: list[bytes]
    room: int


async def album(setup: Setup, browser: str) -> Album | None:
    """The album of the latest open request in the browser's chat that takes photos."""
    return await setup.database.read(_album, browser)


async def admit(setup: Setup, browser: str, client: str) -> None:
    """Raise `BadPhoto` unless a file is worth receiving."""
    await setup.database.read(_album_with_room, browser)
    limits = {f"uploads from {guesses.network(client)}": UPLOADS}
    if not await setup.database.write(guesses.admit, limits, wrong=secrets.token_hex()):
        raise BadPhoto("not_now")


async def add(setup: Setup, browser: str, file: bytes) -> Album:
    """Adding a photo twice is the same as adding it once."""
    photo = await from_file(file)
    services, _ = await setup.parts()
    return await setup.database.write(
        _add, browser, photo, services.mailer.support_address if services.mailer else None
    )


def _add(db: Connection, browser: str, photo: Photo, notify: str | None) -> Album:
    tickets.hold(db)
    ticket, conversation_id, thumbnails, room = before = _album_with_room(db, browser)
    if photos.has(db, photo, ticket.id, conversation_id):
        return before
    photos.add(db, photo, ticket.id, handover.add_photo(db, ticket, conversation_id, notify), conversation_id)
    return Album(ticket, conversation_id, [*thumbnails, photo.thumbnail], room - 1)


def _album(db: Connection, browser: str) -> Album | None:
    if chat := conversations.by_browser(db, browser):
        for ticket in tickets.of_chat(db, chat.id):
            if ticket.kind in KINDS and ticket.state != "closed" and not ticket.withdrawn:
                shown = photos.thumbnails(db, ticket.id, chat.id)
                return Album(ticket, chat.id, shown, photos.room(db, ticket.id, chat.id))
    return None


def _album_with_room(db: Connection, browser: str) -> Album:
    found = _album(db, browser)
    if not (found and found.room):
        raise BadPhoto("too_many" if found else "no_request")
    return found
