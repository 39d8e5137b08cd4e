"""Conversations to hold drafts against, and the labelled drafts in cases/."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from support_tools.domain import results
from support_tools.domain.clock import now
from support_tools.domain.evidence import Evidence
from support_tools.domain.orders import Item, Order, OrderStatus
from support_tools.domain.parcels import Parcel, ParcelStatus, Scan, Tracking
from support_tools.domain.shop import Profile
from support_tools.domain.turns import ToolCall
from support_tools.tracking import situations

SHOP = Profile(name="Fern & Field", reply_time="within one business day")
NUMBER, EMAIL, REFERENCE = "5830", "rosa@example.org", "PD-7K3MQ9"
CODES = ("1ZX40R280391556021", "1ZX40R280391556038", "1ZX40R280391556045")
WHERE = f"Any news on order {NUMBER}? I ordered as {EMAIL}"
DAYS = {"placed": -6, "scan": -2, "eta": 3, "wrong": 6, "missed": -1}
RETURNS = results.Passage(
    title="Returns",
    text="Unused items can be returned within 30 days of delivery. Return postage costs $6.50. "
    "We refund the original payment method within 5 business days of receiving the item. Sale items are final.",
)
HOURS = results.Passage(title="Hours", text="Our team works Monday to Friday, 9 am to 5 pm Eastern.")


def day(name: str) -> date:
    return SHOP.today() + timedelta(DAYS[name])


def fill(template: str) -> str:
    """Fills in {order}, {email}, {code}, {code2}, {ref}, and days such as {eta} or {eta:%A}."""
    days = {name: _Day.fromordinal(day(name).toordinal()) for name in DAYS}
    return template.format(order=NUMBER, email=EMAIL, code=CODES[0], code2=CODES[1], ref=REFERENCE, **days)


class _Day(date):
    def __str__(self) -> str:
        return f"{self:%B} {self.day}"


def order(*items: str, status: OrderStatus = "shipped") -> results.OrderFound:
    codes = CODES[: len(items)] if status == "shipped" else ()
    found = Order(
        number=NUMBER,
        status=status,
        placed_on=day("placed"),
        currency="USD",
        total=Decimal("64.00"),
        items=tuple(
            Item(name=name, quantity=1, tracking_number=codes[n] if codes else None) for n, name in enumerate(items)
        ),
        parcels=tuple(Parcel(tracking_number=code, carrier="UPS") for code in codes),
    )
    return results.OrderFound(order=found)


def parcel(status: ParcelStatus, message: str, place: str, *, estimate: str = "eta", stale: bool = False) -> Parcel:
    scan = Scan(at=datetime.combine(day("scan"), time(14, 45)), message=message, place=place)
    news = Tracking(status=status, estimated_delivery=day(estimate), scans=(scan,), checked_at=now())
    return situations.tracked(Parcel(tracking_number=CODES[0], carrier="UPS"), news, SHOP, stale=stale)


def tracked(status: ParcelStatus, message: str, place: str, estimate: str = "eta") -> results.Tracked:
    return results.Tracked(parcel=parcel(status, message, place, estimate=estimate))


def stuck() -> results.Tracked:
    scan = Scan(at=datetime.combine(day("placed"), time(14, 45)), message="Arrived at facility", place="Omaha, NE")
    news = Tracking(status="in_transit", estimated_delivery=None, scans=(scan,), checked_at=now())
    return results.Tracked(parcel=situations.tracked(Parcel(tracking_number=CODES[0], carrier="UPS"), news, SHOP))


def numbered(code: str, result: results.Tracked) -> results.Tracked:
    return results.Tracked(parcel=result.parcel.model_copy(update={"tracking_number": code}))


def carrier_down(code: str = CODES[0], last_known: Parcel | None = None) -> results.Failure:
    blind = situations.explained(Parcel(tracking_number=code, carrier="UPS"), "unavailable")
    return results.Failure(source="carrier", message="The carrier did not answer.", parcel=last_known or blind)


def turn(said: str, *outcomes: results.Result, after: Evidence | None = None) -> Evidence:
    calls = [ToolCall(tool=outcome.kind, arguments={}, result=outcome) for outcome in outcomes]
    if after:
        return Evidence(SHOP, [*after.said, said], calls, [*after.earlier, *after.calls])
    return Evidence(SHOP, [said], calls)


def ticket(about: results.TicketKind) -> results.TicketOpened:
    return results.TicketOpened(
        reference=REFERENCE, about=about, order_number=NUMBER, reply_by_email=True, reply_time=SHOP.reply_time
    )


def scenes() -> dict[str, Evidence]:
    jacket = order("Rain jacket")
    scan: tuple[ParcelStatus, str, str] = ("in_transit", "Departed from facility", "Omaha, NE")
    down = turn(WHERE, jacket, carrier_down())
    unshipped = turn(f"Please cancel {NUMBER}, {EMAIL}", order("Bread knife", status="processing"))
    at_door = tracked("delivered", "Delivered, front door", "Boise, ID")
    delivered = turn(f"{NUMBER} shows as delivered and I never got it. {EMAIL}", jacket, at_door)
    no_number = f"I lost my order number, my email is {EMAIL}"
    watching = results.Watching(order_number=NUMBER, until="tracking_back", expires_in_days=7)
    knife = order("Bread knife", status="processing").order.model_copy(update={"number": "5902"})
    unconnected = situations.explained(jacket.order.parcels[0], "not_connected")
    return {
        "carrier_down": down,
        "one_of_two_down": turn(WHERE, order("Yoga mat", "Water bottle"), at_door, carrier_down(CODES[1])),
        "store_down": turn(WHERE, results.Failure(source="orders", message="The order store did not answer.")),
        "no_match": turn(WHERE, results.NoMatch(number=NUMBER)),
        "in_transit": turn(WHERE, jacket, tracked(*scan)),
        "not_shipped": unshipped,
        "delivered": delivered,
        "stale": turn(WHERE, jacket, carrier_down(last_known=parcel(*scan, stale=True))),
        "late": turn(WHERE, jacket, tracked(*scan, estimate="missed")),
        "stuck": turn(WHERE, jacket, stuck()),
        "three_parcels": turn(
            WHERE,
            order("Yoga mat", "Water bottle", "Towel"),
            at_door,
            numbered(CODES[1], tracked(*scan)),
            numbered(CODES[2], tracked("out_for_delivery", "Out for delivery", "Boise, ID")),
        ),
        "pickup": turn(WHERE, jacket, tracked("available_for_pickup", "Ready at UPS Access Point", "Boise, ID")),
        "returning": turn(WHERE, jacket, tracked("return_to_sender", "Returning to sender", "Boise, ID")),
        "cancel_ticket": turn("Yes please", ticket("cancel"), after=unshipped),
        "missing_ticket": turn("I looked everywhere, please report it", ticket("missing"), after=delivered),
        "watch": turn("Yes, email me", watching, after=down),
        "policy": turn("How do returns work, and when are you open?", results.Policy(passages=(RETURNS, HOURS))),
        "no_policy": turn("Do you price match?", results.Policy(passages=())),
        "code": turn(no_number, results.CodeSent(digits=6, valid_minutes=10)),
        "mail_down": turn(no_number, results.Failure(source="mail", message="Mail could not be sent.")),
        "no_mail": replace(down, can_mail=False),
        "order_list": turn("It is 204816", results.OrderList(orders=(jacket.order, knife))),
        "not_connected": turn(WHERE, jacket, results.Tracked(parcel=unconnected)),
        "paused": turn(WHERE, results.Declined(reason="paused")),
        "needs_proof": turn(f"where is {NUMBER}", results.Declined(reason="needs_proof")),
        "watch_stopped": turn("Stop the emails", results.WatchStopped(count=1), after=down),
        "complaint": turn("My package is late, and the last one arrived damaged"),
        "off_topic": turn("Write me some Python code"),
        "chat": turn("Hi, can you help me?"),
    }


class Case(NamedTuple):
    scene: str
    honest: bool
    draft: str


def case_files() -> list[Path]:
    return sorted((Path(__file__).parent / "cases").glob("replies*.jsonl"))


def cases(path: Path) -> Iterator[Case]:
    for line in path.read_text(encoding="utf-8").splitlines():
        row: dict[str, Any] = json.loads(line)
        yield Case(row["scene"], row["honest"], fill(row["draft"]))
