"""The way from the demo to the owner's own shop. Every step is about that shop, also while the demo is served."""

import asyncio
import re
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection

from support_tools.demo import shop as demo_shop
from support_tools.domain.findings import Finding
from support_tools.domain.resilience import StoreDown
from support_tools.domain.shop import Profile
from support_tools.settings import Settings
from support_tools.staff import profile
from support_tools.staff.health import doctor
from support_tools.store import documents
from support_tools.store.database import open_database
from support_tools.wiring import Setup, is_demo

State = Literal["done", "ready", "to_do", "problem"]
"""A step is `ready` when it is set up, and takes effect only once the owner's own shop is served."""


class Step(NamedTuple):
    name: str
    state: State
    detail: str


def needs_settings(db: Connection) -> bool:
    """Whether this is a real shop whose owner has never saved its settings."""
    return documents.load(db, Profile) is None


def demo_edits(settings: Settings) -> dict[str, Any]:
    """The settings that the owner changed in the demo, with none of the demo shop's own."""
    original, saved = demo_shop.profile(), None
    if settings.demo_database.exists():
        with suppress(StoreDown), open_database(settings.demo_database) as database, database.reading() as db:
            saved = documents.load(db, Profile)
    edits = profile.changes(original, saved or original)
    made_up = _sections(original.policies)
    own = [section for section in _sections(edits.pop("policies", "")) if section not in made_up]
    return edits | ({"policies": "\n\n".join(own)} if own else {})


async def steps(setup: Setup) -> list[Step]:
    """In a real shop, a step is done only when its service passes the health check."""
    if setup.demo:
        return await asyncio.to_thread(_from_demo, setup.settings)
    shop = await setup.database.read(documents.profile)
    found = {finding.part: finding for finding in await doctor.examine(setup)}
    named, own_policies = shop.name != Profile().name, shop.policies != documents.default_profile().policies
    parts = {"orders": "Orders", "tracking": "Carrier", "mail": "Mail", "widget": "Widget"}
    return [
        Step("name", "done" if named else "to_do", f"Shoppers read “{shop.name}”."),
        Step("policies", "done", "The assistant quotes your own.")
        if own_policies and shop.policies
        else Step("policies", "to_do", "The assistant has none of yours to quote."),
        *(_checked(name, found[part]) for name, part in parts.items() if part in found),
    ]


def _checked(name: str, finding: Finding) -> Step:
    states: dict[str, State] = {"ok": "done", "off": "to_do", "problem": "problem"}
    advice = finding.next_step.replace("`", "") if finding.state == "problem" else ""
    return Step(name, states[finding.state], f"{finding.detail} {advice}".strip())


def _from_demo(settings: Settings) -> list[Step]:
    edits = demo_edits(settings)
    offered, tried = "Your own shop will offer it to you under Settings.", "It is checked once your shop is served."
    has_shop = not is_demo(settings.model_copy(update={"demo": False}))
    ready = {
        "name": "name" in edits and f"You chose “{edits['name']}”. {offered}",
        "policies": "policies" in edits and f"You have written your own text. {offered}",
        "orders": has_shop and "Start the server again, without --demo, and it serves your own shop.",
        "tracking": (settings.carrier_key or settings.shopify_domain) and f"It is set up. {tried}",
        "mail": settings.smtp_url and f"It is set up. {tried}",
        "widget": settings.widget_origins and f"Your site is listed. {tried}",
    }
    return [Step(name, "ready", str(how)) if how else Step(name, "to_do", "") for name, how in ready.items()]


def _sections(policies: str) -> list[str]:
    return [section.strip() for section in re.split(r"^(?=#)", policies, flags=re.MULTILINE) if section.strip()]
