"""A tool's result as the models read it: short, of bounded size, and in plain words."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any

from support_tools.domain import results, words
from support_tools.domain.orders import Item, Order
from support_tools.domain.parcels import Parcel, Scan
from support_tools.domain.turns import Turn

Summary = dict[str, Any]

MAX_ITEMS, MAX_ITEMS_IN_A_LIST, MAX_PARCELS, MAX_SCANS, MAX_ORDERS = 40, 3, 50, 3, 10
LONGEST_NAME, LONGEST_PASSAGE = 120, 3000

DECLINED = {
    "needs_proof": "The shopper must first give the order's email address, or its postcode if it has no email.",
    "needs_email": "The shopper must first give their email address, and confirm it with an emailed code.",
    "needs_code": "The shopper must first enter an emailed code (send_code). If it can't be sent, ask again without.",
    "wrong_code": "The code is wrong, or has expired.",
    "paused": "There were too many wrong tries, so this is paused for up to 15 minutes. Staff can still be asked.",
    "too_many_codes": "Too many codes were asked for. The next can be sent in up to 15 minutes.",
    "too_many_requests": "Too many requests were opened. The next can be opened in up to 15 minutes.",
    "no_address": "The order has no email address, so no email can be sent about it.",
}
STATES = {
    "waiting": "waiting for staff",
    "answered": "staff have replied",
    "closed": "closed by staff, which doesn't say whether it was granted",
    "withdrawn": "withdrawn by the shopper",
}


def summaries(turns: Iterable[Turn]) -> list[list[Summary]]:
    """For each call of each turn. An order or a parcel that hasn't changed is told in full only once."""
    latest: dict[tuple[str, str], Summary] = {}

    def once(told: Summary) -> Summary:
        for name in {"order", "tracking_number"} & told.keys():
            before, latest[name, told[name]] = latest.get((name, told[name])), told
            if told == before and "failed" not in told:
                return {name: told[name], "result": "Checked again, and the same as before."}
        return told

    return [[once(summary(call.result)) for call in turn.calls] for turn in turns]


def summary(result: results.Result) -> Summary:
    return _filled(_summary(result))


def _summary(result: results.Result) -> Summary:
    match result:
        case results.OrderFound(order=order):
            return _order(order, MAX_ITEMS)
        case results.OrderList(orders=orders):
            listed = [_order(order, MAX_ITEMS_IN_A_LIST) for order in orders[:MAX_ORDERS]]
            return {"latest_orders": listed or "none", "caution": _old_records(result.records_from)}
        case results.NoMatch():
            said = f"No match: the look-up worked, and either the number {result.number} or the proof is wrong."
            return {"result": said, "caution": _old_records(result.records_from)}
        case results.SeveralFit():
            return {"result": "Several of the shopper's orders fit. Ask which.", "orders": result.numbers[:MAX_ORDERS]}
        case results.Tracked(parcel=parcel):
            return _parcel(parcel)
        case results.Failure(source="agent"):  # The model's own mistake, which is no news for the shopper.
            return {"bad_call": result.message}
        case results.Failure():
            advice = "Trying again won't help." if result.lasting else "It may work later."
            unsaved = " Nothing is known to have been saved." if result.unsaved else ""
            return {"failed": f"{result.message}{unsaved} {advice}"} | (_parcel(result.parcel) if result.parcel else {})
        case results.Declined():
            return {"result": f"Nothing was done, and nothing is broken. {DECLINED.get(result.reason, result.reason)}"}
        case results.Policy(passages=passages):
            found = [{"title": passage.title, "text": passage.text[:LONGEST_PASSAGE]} for passage in passages]
            caution = not result.certain and "This is only the closest passage, and may not answer the question."
            return {"policy": found or "No passage was found for this question.", "caution": caution}
        case results.TicketOpened():
            return _ticket(result)
        case results.Requests(requests=requests):
            return {"requests": [_request(request) for request in requests[:MAX_ORDERS]] or "There is no such request."}
        case results.Withdrawn():
            said = "Staff now see the request as withdrawn. Anything that they had already done stays done."
            return {"result": said, "request": _request(result.request)}
        case results.Watching():
            when = "it is delivered" if result.until == "delivered" else "tracking works again"
            return {
                "result": f"One email will go to the address on order {result.order_number} when {when}, if that is "
                f"within {result.expires_in_days} days. None has been sent yet."
            }
        case results.WatchStopped(count=count):
            return {"result": f"Promised emails cancelled: {count}." if count else "No email was due to be sent."}
        case results.CodeSent():
            only = "" if result.for_open_order else ", but only if that address has orders, which we don't reveal"
            return {
                "result": f"A {result.digits}-digit code is being emailed{only}. The shopper should type it here "
                f"within {result.valid_minutes} minutes."
            }
    return {"result": result.kind} | result.model_dump(mode="json", exclude_defaults=True)


def _order(order: Order, max_items: int) -> Summary:
    items, parcels = order.items[:max_items], order.parcels[:MAX_PARCELS]
    numbers = [parcel.tracking_number for parcel in parcels]
    return _filled(
        {
            "order": order.number,
            "confirmation_number": order.confirmation,
            "status": f"{words.ORDER_LABEL[order.status]()}. {order.explanation}".strip(),
            "placed": _day(order.placed_on),
            "total": order.total is not None and f"{order.total} {order.currency or ''}".strip(),
            "refunds": words.refund_news(order)[:LONGEST_PASSAGE],
            "parcels": [
                _filled({"tracking_number": number, "carrier": parcel.carrier, "holds": _items(items, {number})})
                for number, parcel in zip(numbers, parcels, strict=True)
            ],
            "items_in_no_known_parcel" if parcels else "items": _items(
                items, {item.tracking_number for item in items}.difference(numbers)
            ),
            "more_items_not_listed": len(order.items) - len(items),
            "more_parcels_not_listed": len(order.parcels) - len(parcels),
            "email": not order.has_email and "The order has no email address.",
            "caution": _old_records(order.records_from),
        }
    )


def _items(items: Sequence[Item], numbers: set[str | None]) -> list[str]:
    return [f"{item.quantity} × {item.name[:LONGEST_NAME]}" for item in items if item.tracking_number in numbers]


def _parcel(parcel: Parcel) -> Summary:
    news: Summary = {
        "carriers_estimate": parcel.estimated_delivery and _day(parcel.estimated_delivery),
        "signed_by": parcel.signed_by and parcel.signed_by[:LONGEST_NAME],
        "latest_scans": [_scan(scan) for scan in parcel.scans[:MAX_SCANS]],
    }
    if parcel.stale and parcel.checked_at:
        news = {"old_news_that_may_have_changed": _filled({"as_of": f"{parcel.checked_at:%Y-%m-%d %H:%M %Z}"} | news)}
    known = {"tracking_number": parcel.tracking_number, "carrier": parcel.carrier}
    return known | {"status": parcel.explanation, "next_step": parcel.next_step} | news


def _scan(scan: Scan) -> str:
    when = scan.at and _day(scan.at) + (f" {scan.at:%H:%M} local time" if scan.at.tzinfo else "")
    return ", ".join(part[:LONGEST_NAME] for part in (when, scan.message, scan.place) if part)


def _ticket(ticket: results.TicketOpened) -> Summary:
    done = "Added to a request that staff already had." if ticket.already_open else "Passed to staff."
    return {
        "result": f"{done} They have not decided or done anything about it.",
        "reference": ticket.reference,
        "kind": ticket.about,
        "about_order": ticket.order_number,
        "item": ticket.item,
        "staff_will_reply": "in this chat and by email" if ticket.reply_by_email else "in this chat only",
        "caution": ticket.unverified and "Staff will confirm who is asking before they act.",
    }


def _request(request: results.RequestState) -> Summary:
    told = {"reference": request.reference, "kind": request.about, "about_order": request.order_number}
    return _filled(told | {"state": STATES[request.state], "staff_wrote": request.reply[:LONGEST_PASSAGE]})


def _old_records(since: datetime | None) -> str:
    return f"The shop's order records date from {_day(since)}, so anything newer doesn't show." if since else ""


def _day(day: date) -> str:
    """With the weekday, which models get wrong when they have to work it out."""
    return f"{day:%A %Y-%m-%d}"


def _filled(told: Summary) -> Summary:
    return {name: value for name, value in told.items() if value}
