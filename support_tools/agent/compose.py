"""Tool results in plain words."""

from collections.abc import Collection, Iterator
from datetime import datetime

from support_tools.agent.answers import names
from support_tools.agent.reading.mentions import alike
from support_tools.domain import words
from support_tools.domain.numbers import digits_of
from support_tools.domain.orders import Order
from support_tools.domain.reading import Intent
from support_tools.domain.results import (
    CodeSent,
    Declined,
    Failure,
    NoMatch,
    OrderList,
    Policy,
    Requests,
    RequestState,
    Result,
    TicketOpened,
    Watching,
    WatchStopped,
    Withdrawn,
)
from support_tools.domain.turns import Turn


def apologies(turn: Turn) -> list[str]:
    """For what failed. A reply begins with these."""
    return list(dict.fromkeys(filter(None, map(_apology, turn.results(Failure)))))


def news(turn: Turn, asked: Collection[Intent], reply_time: str) -> list[str]:
    """All else that the turn found and did, but for orders. `asked` is what the message may have meant."""
    results = [call.result for call in turn.calls if _matters(call.result, turn, asked)]
    when = reply_time or words.AS_SOON_AS_THEY_CAN()
    told = [text for result in results for text in _tell(result, when)]
    if any(call.tool in ("withdraw_request", "add_to_request") and _lacks_proof(call.result) for call in turn.calls):
        told.append(words.NOT_YOURS_TO_CHANGE())
    return list(dict.fromkeys(told))


def _lacks_proof(result: Result) -> bool:
    return isinstance(result, Declined) and result.reason in ("needs_proof", "needs_code")


def _matters(result: Result, turn: Turn, asked: Collection[Intent]) -> bool:
    found = [order.number for order in turn.orders]
    match result:
        case NoMatch(number=number):
            tried = [str(call.arguments.get("order_number")) for call in turn.calls]
            if any(number in other.split() for other in tried if other != number):  # It is one group of a longer one.
                return False
            # Beside an order that was found, a number that isn't like it was no order number.
            return not found or any(alike(number, each) and digits_of(number) != digits_of(each) for each in found)
        case OrderList():
            return not found
        case Requests(requests=requests) if "withdraw" in asked:
            return not (found or turn.has_deed) and any(request.state == "waiting" for request in requests)
        case Requests(requests=requests):
            return not turn.has_deed and bool(requests or not found)
        case Policy(certain=False):
            return not found and any(intent in asked for intent in ("policy", "return", "refund"))
    return True


def _apology(failure: Failure) -> str:
    if failure.unsaved and failure.source == "orders":
        return words.SORRY_NOT_STORED()
    if failure.lasting:
        return words.SORRY_ADDRESS_REFUSED() if failure.source == "mail" else ""
    carrier = (failure.parcel and failure.parcel.carrier) or words.THE_CARRIER()
    return words.SORRY[failure.source](carrier=carrier) if failure.source in words.SORRY else ""


def _tell(result: Result, when: str) -> Iterator[str]:
    match result:
        case NoMatch(number=number, records_from=old):
            yield f"{words.NO_MATCH(number=number)} {_age(old)}"
        case Declined(reason=reason) if reason in words.DECLINED:  # What is needed is asked for next.
            yield words.DECLINED[reason]()
        case OrderList(orders=orders, records_from=old):
            heading = words.YOUR_ORDERS() if orders else words.NO_ORDERS()
            yield "\n".join([heading, *map(_order_line, orders), _age(old)])
        case Policy(passages=passages, certain=certain):
            for passage in passages:
                source = words.CLOSEST_POLICY if not certain else words.POLICY if passage.title else words.POLICIES
                yield source(title=passage.title, text=passage.text)
        case TicketOpened():
            yield " ".join(_ticket(result, when))
        case Requests(requests=requests):
            yield "\n".join(_state(request, when) for request in requests) or words.NO_REQUESTS()
        case Withdrawn(request=request):
            yield words.WITHDRAWN(reference=request.reference)
        case Watching(order_number=number, until=until, expires_in_days=days):
            yield words.WATCHING[until](number=number, count=days)
        case WatchStopped(count=count):
            yield words.STOPPED[count > 0]()
        case CodeSent(digits=digits, valid_minutes=minutes, for_open_order=known):
            yield (words.CODE_SENT_FOR_ORDER if known else words.CODE_SENT)(digits=digits, minutes=minutes)


def _age(records_from: datetime | None) -> str:
    return words.OLD_RECORDS(ago=words.ago(records_from)) if records_from else ""


def _order_line(order: Order) -> str:
    facts = names(order.items), words.short_day(order.placed_on), words.ORDER_LABEL[order.status]()
    return f"• {order.number}: {' · '.join(facts)}"


def _ticket(ticket: TicketOpened, when: str) -> Iterator[str]:
    told = words.PERSON_CALLED if ticket.about == "person" else words.TICKET_OPENED
    told = words.TICKET_KNOWN if ticket.already_open else told
    yield told(reference=ticket.reference, request=words.REQUEST_NAMES[ticket.about])
    if ticket.about in ("cancel", "address", "change") and not ticket.already_open:
        yield words.ONLY_REQUESTED()
    if ticket.unverified:
        yield words.UNVERIFIED()
    if not ticket.already_open or ticket.about == "person":
        yield words.TEAM_WILL_REPLY[ticket.reply_by_email](when=when)


def _state(request: RequestState, when: str) -> str:
    state = words.STATES[request.state](
        reference=request.reference, request=words.REQUEST_NAMES[request.about], when=when
    )
    return f"{state} {words.THEY_WROTE(reply=request.reply)}" if request.reply else state
