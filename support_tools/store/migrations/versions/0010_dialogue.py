"""A conversation's memory becomes two records: what it may see, and what it is about."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_ACCESS = ("opened", "customer", "signed_in", "code", "code_failed")
_KINDS = ("person", "cancel", "address", "return", "missing", "damaged")


def upgrade() -> None:
    db, after = op.get_bind(), 0
    read = sa.text("SELECT conversation_id, memory FROM memories WHERE conversation_id > :after ORDER BY 1 LIMIT 1000")
    write = sa.text("UPDATE memories SET memory = :memory WHERE conversation_id = :id")
    while rows := db.execute(read, {"after": after}).all():
        db.execute(write, [{"id": key, "memory": json.dumps(_divided(json.loads(old)))} for key, old in rows])
        after = rows[-1][0]


def _divided(old: dict[str, Any]) -> dict[str, Any]:
    numbers, wish, offer = old.get("numbers", []), old.get("wish"), old.get("offer")
    dialogue = {
        "numbers": numbers,
        "emails": [old["email"]] if old.get("email") else [],
        "postcode": old.get("postcode"),
        "finding": old.get("finding", False),
        "latest": [{"text": "", "intent": "status"}] if numbers else [],
        "asked": "code" if old.get("code") else "retry" if offer == "retry" else None,
    }
    if about := next((each for each in (offer, wish) if each in _KINDS or each == offer == "tracking_back"), None):
        dialogue["proposal"] = {
            "about": about,
            "words": old.get("note", ""),
            "address": old.get("address"),
            "order": numbers[0] if numbers and about == offer else None,
            "stage": "offered" if about == offer else "draft",
            "fitted": about == offer,
            "ours": about != wish,
        }
    elif wish and not old.get("opened"):
        dialogue["questions"] = [{"text": "", "intent": "status"}]
    return {"access": {name: old[name] for name in _ACCESS if name in old}, "dialogue": dialogue}
