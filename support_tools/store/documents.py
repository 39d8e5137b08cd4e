"""Small things kept whole, as JSON: the shop's profile, and whatever the demo needs."""

from functools import cache
from typing import TypeVar

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, select

from support_tools.domain.shop import Profile
from support_tools.paths import DATA
from support_tools.store import tables as t
from support_tools.store.database import put

M = TypeVar("M", bound=BaseModel)

_BODY = select(t.documents.c.body).where(t.documents.c.name == bindparam("name"))


def load(db: Connection, kind: type[M]) -> M | None:
    """The class's name is the stored key, so renaming one takes a migration."""
    body = db.scalar(_BODY, {"name": kind.__name__})
    return kind.model_validate_json(body) if body else None


def save(db: Connection, document: BaseModel) -> None:
    put(db, t.documents, {"name": type(document).__name__, "body": document.model_dump_json()})


def profile(db: Connection) -> Profile:
    return load(db, Profile) or default_profile()


@cache
def default_profile() -> Profile:
    return Profile(policies=(DATA / "policies.md").read_text(encoding="utf-8"))
