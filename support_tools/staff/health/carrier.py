"""Health checks of the carrier, and of the scans that it pushes."""

from datetime import timedelta

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.findings import Finding
from support_tools.store import scans
from support_tools.tracking.following import START_WITHIN, Follower
from support_tools.tracking.source import CarrierDown
from support_tools.wiring import Setup

SUSPICIOUS_SILENCE = timedelta(days=1)
_CHECK_WEBHOOK = "Check that EasyPost has a production webhook to /webhooks/easypost, with the same secret."


async def check_tracking(setup: Setup) -> Finding:
    """The free probe can pass where real calls don't, so the latest of those counts too."""
    services, _ = await setup.parts()
    if services.tracker is None:
        without = "Shoppers get a link to the carrier's page, and no live tracking."
        return Finding("Carrier", "off", without, "Set PARCELDESK_CARRIER_KEY.")
    account = "PARCELDESK_CARRIER_KEY, the EasyPost account" if setup.settings.carrier_key else "the Shopify app"
    check = "See the outage switches." if setup.demo else f"Check {account} and the network."
    try:
        await services.tracker.carrier.probe()
    except CarrierDown as down:
        return Finding("Carrier", "problem", str(down), check)
    call = await setup.database.read(scans.last_call)
    if call.at and call.problem:
        detail = f"The latest call for a parcel, {words.ago(call.at)}, failed. {call.problem}"
        return Finding("Carrier", "problem", detail, check)
    return Finding("Carrier", "ok", f"Tracking answers{' (simulated)' if setup.demo else ''}.")


async def check_pushes(setup: Setup) -> Finding:
    if setup.follower:
        return await setup.database.read(_following, setup.follower)
    if setup.demo:
        last = await setup.database.read(scans.last_push)
        came = f"The last push came {words.ago(last)}" if last else "No push has come yet"
        return Finding("Pushes", "ok", f"{came} (simulated).")
    without = "We learn about a parcel only when someone asks."
    return Finding("Pushes", "off", without, "Set PARCELDESK_CARRIER_WEBHOOK_SECRET. EasyPost bills for each parcel.")


def _following(db: Connection, follower: Follower) -> Finding:
    last, left, budget = scans.last_push(db), follower.left_today(db), follower.trackers_a_day
    came = f"The last push came {words.ago(last)}." if last else "No push has come yet."
    detail = f"{came} In the last 24 hours, {budget - left:,} of {budget:,} new trackers were made."
    if (last is None or now() - last > SUSPICIOUS_SILENCE) and scans.any_under_way(db, now().date() - START_WITHIN):
        return Finding("Pushes", "problem", detail, _CHECK_WEBHOOK)
    if budget and not left and scans.unfollowed(db, now().date() - START_WITHIN, 1):
        raise_it = "More parcels wait for one. Raise PARCELDESK_CARRIER_TRACKERS_A_DAY, or wait."
        return Finding("Pushes", "problem", detail, raise_it)
    return Finding("Pushes", "ok", detail)
