"""What the widget has lately met on the shop's site, for the Health page."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from support_tools.domain.clock import now
from support_tools.store import documents

REMEMBERED = timedelta(days=1)
Kind = Literal["site", "token"]


class Refusal(BaseModel):
    detail: str
    at: datetime = Field(default_factory=now)


class WidgetRefusals(BaseModel):
    """Only the latest of each kind, since anyone can cause one."""

    latest: dict[Kind, Refusal] = {}


def refusals(db: Connection) -> dict[Kind, Refusal]:
    stored = documents.load(db, WidgetRefusals) or WidgetRefusals()
    return {kind: refusal for kind, refusal in stored.latest.items() if refusal.at > now() - REMEMBERED}


def refused(db: Connection, kind: Kind, detail: str) -> None:
    documents.save(db, WidgetRefusals(latest=refusals(db) | {kind: Refusal(detail=detail)}))


def token_worked(db: Connection) -> None:
    if (latest := refusals(db)).pop("token", None):
        documents.save(db, WidgetRefusals(latest=latest))
