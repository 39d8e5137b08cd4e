"""Running the health checks, for `parceldesk doctor` and the admin pages."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta

from sqlalchemy import Connection

from support_tools import logs
from support_tools.domain.clock import now
from support_tools.domain.findings import Finding as Finding
from support_tools.domain.resilience import StoreDown
from support_tools.staff.health import carrier, claude, mail, orders, widget
from support_tools.staff.reports import activity
from support_tools.store import leases
from support_tools.wiring import Setup

Check = Callable[[Setup], Awaitable[Finding]]

RECENT_MINUTES = 15
PARTS = {"carrier": "Carrier", "orders": "Order store", "mail": "Mail", "model": "Model", "agent": "Assistant"}
"""The name that staff read for each source of a warning."""


async def _database(setup: Setup) -> Finding:
    await setup.database.write(leases.claim_period, "health check", timedelta(0))  # Any real write will do.
    return Finding("Database", "ok", f"{setup.database.path or 'PostgreSQL'} is writable and up to date.")


async def _encoder(setup: Setup) -> Finding:
    services, _ = await setup.parts()
    if problem := await services.reader.problem():
        return Finding("Encoder", "problem", problem, "Check PARCELDESK_ENCODER, and the network.")
    return Finding("Encoder", "ok", f"{setup.settings.encoder} is loaded.")


CHECKS: tuple[Check, ...] = (
    _database,
    orders.check_records,
    orders.check_sync,
    _encoder,
    claude.check_model,
    claude.check_judge,
    claude.check_spend,
    carrier.check_tracking,
    carrier.check_pushes,
    mail.check_sending,
    mail.check_mailbox,
    widget.check,
)


async def examine(setup: Setup) -> list[Finding]:
    """Try each service. Problems come first."""
    try:
        findings = await asyncio.gather(*(_run(check, setup) for check in CHECKS))
    except StoreDown as down:
        return [database_down(down)]
    return sorted(findings, key=lambda finding: finding.state != "problem")


async def _run(check: Check, setup: Setup) -> Finding:
    try:
        return await check(setup)
    except StoreDown:
        raise
    except Exception as error:  # The other rows are still worth having.
        logs.bug("health check", error)
        return Finding("Health", "problem", "One check failed because of a fault on our side.", "See the log.")


def database_down(down: StoreDown) -> Finding:
    next_step = "Check PARCELDESK_DATA_DIR or PARCELDESK_DATABASE_URL, and the disk."
    return Finding("Database", "problem", str(down), next_step)


def failing_now(db: Connection, setup: Setup) -> list[Finding]:
    """The problems that our own records show. No service is asked, so this is quick enough for every page load."""
    warned = activity.warnings_between(db, now() - timedelta(minutes=RECENT_MINUTES), now())
    lately = f"had a warning in the last {RECENT_MINUTES} minutes"
    found = [Finding(PARTS[source], "problem", f"{n:,} turn{'s' * (n > 1)} {lately}.") for source, n in warned.items()]
    others = (check(db, setup) for check in (mail.failing, claude.todays_spend, orders.from_records))
    return found + [finding for finding in others if finding and finding.state == "problem"]
