"""Saving the shop's settings without wiping what someone else has just saved."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from support_tools.domain.shop import Profile
from support_tools.store import documents
from support_tools.store.database import lock


class ChangedMeanwhile(Exception):
    def __init__(self, current: Profile) -> None:
        self.current = current


def save(db: Connection, new: Profile, *, based_on: Profile) -> None:
    """`based_on` is what was stored when the page was drawn."""
    lock(db, "profile")
    current = documents.profile(db)
    if current not in (based_on, new):
        raise ChangedMeanwhile(current)
    documents.save(db, new)


def changes(before: Profile, after: Profile) -> dict[str, Any]:
    return {field: value for field, value in after if value != getattr(before, field)}


def merged(typed: Mapping[str, Any], based_on: Profile, current: Profile) -> dict[str, Any]:
    """The newer values, except where this person has typed their own."""
    return dict(current) | {field: value for field, value in typed.items() if value != getattr(based_on, field)}
