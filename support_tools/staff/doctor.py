"""Is everything connected, and is anything failing? For `parceldesk doctor` and the admin pages."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta

from sqlalchemy import Connection

from support_tools import logs
from support_tools.agent.model import ModelDown
from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.findings import Finding as Finding
from support_tools.domain.resilience import StoreDown
from support_tools.mail.smtp import MailDown
from support_tools.orders.book import old_since
from support_tools.orders.shopify import SyncFailed
from support_tools.staff import activity, mail_health, models, widget_health
from support_tools.staff.parcels import health as parcel_health
from support_tools.store import leases, orders
from support_tools.tracking.easypost import CarrierDown
from support_tools.wiring import Setup

RECENT = timedelta(minutes=15)
PARTS = {"carrier": "Carrier", "orders": "Order store", "mail": "Mail", "model": "Model", "agent": "Assistant"}


Check = Callable[[Setup], Awaitable[Finding]]


async def examine(setup: Setup) -> list[Finding]:
    """Try each service. Problems come first."""
    try:
        await setup.database.write(leases.claim_period, "health check", timedelta(0))
        findings = await asyncio.gather(*(_run(check, setup) for check in CHECKS))
    except StoreDown as down:
        return [database_down(down)]
    database = Finding("Database", "ok", f"{setup.database.path or 'PostgreSQL'} is writable and up to date.")
    return sorted([database, *findings], key=lambda finding: finding.state != "problem")


async def _run(check: Check, setup: Setup) -> Finding:
    try:
        return await check(setup)
    except StoreDown:
        raise
    except Exception as error:  # The other rows are still worth having.
        logs.bug("health check", error)
        return Finding("Health", "problem", "One check failed because of a fault on our side.", "See the log.")


async def _encoder(setup: Setup) -> Finding:
    services, _ = await setup.parts()
    if services.reader and (problem := await services.reader.problem()):
        return Finding("Encoder", "problem", problem, "Check PARCELDESK_ENCODER, and the network.")
    return Finding("Encoder", "ok", f"{setup.settings.encoder} is loaded.")


async def _stock(setup: Setup) -> Finding:
    return await setup.database.read(_orders, setup)


async def _shopify(setup: Setup) -> Finding:
    return await _probe(
        "Shopify",
        setup.shopify.probe if setup.shopify else None,
        works="The app's credentials work.",
        without="Orders come from files only.",
        settings="PARCELDESK_SHOPIFY_DOMAIN, _CLIENT_ID and _CLIENT_SECRET",
    )


CHECKS: tuple[Check, ...] = (
    _stock,
    models.check_model,
    models.check_judge,
    models.check_spend,
    parcel_health.carrier,
    parcel_health.pushes,
    mail_health.sending,
    _shopify,
    _encoder,
    widget_health.check,
)


def database_down(down: StoreDown) -> Finding:
    return Finding(
        "Database", "problem", str(down), "Check PARCELDESK_DATA_DIR or PARCELDESK_DATABASE_URL, and the disk."
    )


async def _probe(
    part: str, probe: Callable[[], Awaitable[None]] | None, *, works: str, without: str, settings: str
) -> Finding:
    if probe is None:
        return Finding(part, "off", without, f"Set {settings}.")
    try:
        await probe()
    except (ModelDown, CarrierDown, MailDown, SyncFailed) as failure:
        return Finding(part, "problem", str(failure), f"Check {settings}, and the network.")
    return Finding(part, "ok", works)


def _orders(db: Connection, setup: Setup) -> Finding:
    refresh = "Run `parceldesk sync`." if setup.shopify else "Run `parceldesk import FILE`, or use the Orders page."
    if setup.demo:
        return Finding("Orders", "off", "This is the demo shop.", f"{refresh} Then start the server again.")
    feeds = orders.feeds(db)
    if problems := [feed.problem for feed in feeds if feed.problem]:
        return Finding("Orders", "problem", " ".join(problems), refresh)
    updated_at = max((feed.updated_at for feed in feeds if feed.updated_at), default=None)
    if updated_at is None:
        return Finding("Orders", "problem", "There are no orders yet.", refresh)
    age = f"Orders ({orders.count(db):,}) were last updated {words.ago(updated_at)}."
    return Finding("Orders", "problem", age, refresh) if old_since(feeds) else Finding("Orders", "ok", age)


def failing_now(db: Connection, setup: Setup) -> list[Finding]:
    """From our own records alone, so it is quick enough for every page load."""
    minutes = RECENT // timedelta(minutes=1)
    found = [
        Finding(
            PARTS[source], "problem", f"{turns:,} turn{'s' * (turns > 1)} had a warning in the last {minutes} minutes."
        )
        for source, turns in activity.warnings_between(db, now() - RECENT, now()).items()
    ]
    if mail := mail_health.failing(db, setup):
        found.append(mail)
    return [
        finding
        for finding in (*found, models.todays_spend(db, setup), _orders(db, setup))
        if finding.state == "problem"
    ]
