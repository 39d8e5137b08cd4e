"""Tool results in plain words."""

from collections.abc import Iterator
from datetime import datetime

from support_tools.domain import words
from support_tools.domain.orders import Item, Order
from support_tools.domain.parcels import Parcel, Scan
from support_tools.domain.results import (
    CodeSent,
    Declined,
    Failure,
    NoMatch,
    OrderList,
    Policy,
    Result,
    TicketOpened,
    Watching,
    WatchStopped,
)
from support_tools.domain.turns import Turn


def compose(turn: Turn, *, brief: bool) -> list[str]:
    """Paragraphs that tell everything the turn found and did, what failed first. If `brief`, cards speak for orders."""
    failed = map(_sorry, turn.results(Failure))
    orders = [] if brief else map(describe_order, turn.orders)
    told = [_tell(call.result) for call in turn.calls if not (isinstance(call.result, OrderList) and turn.orders)]
    return list(dict.fromkeys(filter(None, [*failed, *orders, *told])))


def describe_order(order: Order) -> str:
    several = len(order.parcels) > 1
    headline = f"Order {order.number} ({_items(order.items)}) {words.ORDER_STATUS[order.status][1]}"
    if several and order.status in ("shipped", "partly_shipped"):
        headline += words.IN_PARCELS(count=len(order.parcels))
    lines = [f"{headline}."]
    for n, parcel in enumerate(order.parcels, 1):
        inside = tuple(item for item in order.items if item.tracking_number == parcel.tracking_number)
        label = words.NTH_PARCEL(n=n, contents=f" ({_items(inside)})" if inside else "") if several else ""
        lines.append(label + " ".join(filter(None, _describe_parcel(parcel, alone=not several))))
    lines.append(order.explanation)
    lines.append(_age(order.records_from))
    return ("\n\n" if several else " ").join(filter(None, lines))


def _describe_parcel(parcel: Parcel, *, alone: bool) -> Iterator[str]:
    yield parcel.explanation
    if parcel.scans and (alone or parcel.situation == "delivered"):  # The card has them all.
        yield words.LAST_SCAN(scan=_scan(parcel.scans[0]))
    if parcel.stale and parcel.checked_at:
        yield words.CHECKED(carrier=parcel.carrier or words.THE_CARRIER(), ago=words.ago(parcel.checked_at))
    yield parcel.next_step


def _scan(scan: Scan) -> str:
    where, when = scan.place and f"in {scan.place}", f"on {words.moment(scan.at)}" if scan.at else None
    return " ".join(filter(None, (scan.message and f"“{scan.message}”", where, when)))


def _items(items: tuple[Item, ...]) -> str:
    names = [item.name if item.quantity == 1 else f"{item.quantity} × {item.name}" for item in items]
    return ", ".join(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"])


def _sorry(failure: Failure) -> str:
    if failure.unsaved and failure.source == "orders":
        return words.SORRY_NOT_STORED
    carrier = (failure.parcel and failure.parcel.carrier) or words.THE_CARRIER()
    return words.SORRY.get(failure.source, "").format(carrier=carrier)


def _tell(result: Result) -> str:
    match result:
        case NoMatch(number=number, records_from=old):
            return f"{words.NO_MATCH.format(number=number)} {_age(old)}".strip()
        case Declined(reason=reason) if not reason.startswith("needs_"):  # What is needed is asked for next.
            return words.DECLINED[reason]
        case OrderList(orders=orders, records_from=old):
            return "\n".join(
                [words.YOUR_ORDERS if orders else words.NO_ORDERS, *map(_order_line, orders), _age(old)]
            ).strip()
        case Policy(passages=passages):
            return "\n\n".join(words.POLICY.format(title=p.title, text=p.text) for p in passages) or words.NO_POLICY
        case TicketOpened():
            return " ".join(_ticket(result))
        case Watching(order_number=number, until=until, expires_in_days=days):
            return words.WATCHING[until].format(number=number, days=days)
        case WatchStopped(count=count):
            return words.STOPPED[count > 0]
        case CodeSent(digits=digits, valid_minutes=minutes, for_open_order=known):
            return (words.CODE_SENT_FOR_ORDER if known else words.CODE_SENT).format(digits=digits, minutes=minutes)
    return ""


def _age(records_from: datetime | None) -> str:
    return words.OLD_RECORDS(ago=words.ago(records_from)) if records_from else ""


def _order_line(order: Order) -> str:
    status = words.ORDER_STATUS[order.status][0]().lower()
    return words.ORDER_LINE.format(
        number=order.number, items=_items(order.items), day=words.day(order.placed_on), status=status
    )


def _ticket(ticket: TicketOpened) -> Iterator[str]:
    order = (
        words.FOR_ORDER.format(number=ticket.order_number) if ticket.order_number and ticket.about != "person" else ""
    )
    told = words.TICKET_KNOWN if ticket.already_open else words.TICKET_OPENED
    yield told.format(request=words.REQUESTS[ticket.about], order=order, reference=ticket.reference)
    if ticket.about in ("cancel", "address", "return"):
        yield words.ONLY_REQUESTED
    if ticket.unverified:
        yield words.UNVERIFIED
    yield words.TEAM_WILL_REPLY[ticket.reply_by_email].format(when=ticket.reply_time)
