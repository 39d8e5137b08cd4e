"""The built-in responder: the whole assistant when there is no key, and Claude's stand-in when there is one."""

import asyncio
from dataclasses import dataclass

from support_tools.agent.compose import compose
from support_tools.agent.gather import track
from support_tools.agent.hearing import Heard
from support_tools.agent.offers import offer_for, suggestions
from support_tools.domain import words
from support_tools.domain.memory import Offer
from support_tools.domain.results import Failure, OrderFound, OrderList, Policy, TicketKind, TicketOpened, Until
from support_tools.domain.situations import FINAL
from support_tools.tools.codes import send_code
from support_tools.tools.policies import look_up_policy
from support_tools.tools.runner import Runner
from support_tools.tools.tickets import needs_code, open_ticket
from support_tools.tools.watches import stop_watching, watch_order


@dataclass(frozen=True)
class Closing:
    """How a reply ends, after the results have been told."""

    text: str = ""
    offer: Offer | None = None
    taps: tuple[str, ...] = ()
    stuck: bool = False
    """The message brought us no further."""


async def respond(runner: Runner, heard: Heard) -> None:
    """Do the one thing that the message still calls for, then write the turn's reply from its results."""
    visit, turn, memory = runner.visit, runner.visit.turn, runner.visit.memory
    # Claude may have found an order and failed before tracking it.
    await asyncio.gather(*(track(runner, call.result) for call in turn.calls if isinstance(call.result, OrderFound)))
    brief = heard.has("yes") or memory.wish == "address"
    closing = await _act(runner, heard)
    offer = closing.offer or (None if closing.text or _did_something(runner) else offer_for(visit))
    ending = " ".join(filter(None, (closing.text, offer and words.OFFERS[offer])))
    paragraphs = [*compose(turn, brief=brief and bool(closing.text)), ending]
    turn.responder, turn.reply = "builtin", "\n\n".join(filter(None, paragraphs)) or words.WHAT_NEXT
    if offer and offer not in ("retry", "tracking_back"):
        turn.suggestions = [words.TAP_YES, words.TAP_NO]
    else:
        turn.suggestions = list(closing.taps) or suggestions(visit)
    memory.offer, memory.misses = offer, memory.misses + 1 if closing.stuck else 0


async def _act(runner: Runner, heard: Heard) -> Closing:
    visit, memory = runner.visit, runner.visit.memory
    if _did_something(runner):
        return _after_ticket(runner)
    if heard.has("stop_watching"):
        if not visit.services.mailer:
            return Closing(words.NO_MAIL)
        if memory.opened:
            await runner.use(stop_watching)
            return Closing()
        return Closing(words.STOP_NEEDS_ORDER)
    if heard.has("policy"):
        policy = await runner.use(look_up_policy, question=visit.turn.message)
        if not heard.on_task:
            return Closing(offer="person" if policy == Policy(passages=()) else None)
    if not heard.on_task:
        return _small_talk(runner, heard)
    match memory.wish:
        case "find_orders":
            return await _find_orders(runner, heard)
        case "person":
            return Closing()  # Gather tried, and its failure is told.
        case "cancel" | "address" | "return" | "missing" | "damaged" as kind:
            return await _request(runner, heard, kind)
        case "tracking_back" | "delivered" as until if visit.turn.orders:
            return await _watch(runner, heard, until)
    return _ask_for_order(runner, heard)


def _did_something(runner: Runner) -> bool:
    """Gather or Claude may have acted already, and one deed is enough for one message."""
    return any(
        call.result.kind in ("ticket", "watching", "watch_stopped", "code_sent") for call in runner.visit.turn.calls
    )


def _small_talk(runner: Runner, heard: Heard) -> Closing:
    memory = runner.visit.memory
    for cue, text in words.SMALL_TALK.items():
        if heard.has(cue):
            return Closing(text, taps=words.TAP_CHOICES)
    if runner.visit.turn.calls:
        return Closing()
    if heard.reading.email and not memory.misses:
        return Closing(words.ASK_NUMBER, stuck=True)
    text = words.NOT_UNDERSTOOD[memory.misses % len(words.NOT_UNDERSTOOD)]
    return Closing(text, offer="person" if memory.misses else None, taps=words.TAP_CHOICES, stuck=True)


def _ask_for_order(runner: Runner, heard: Heard) -> Closing:
    """Ask for whatever keeps the order from being looked up. Empty if it was."""
    turn, memory = runner.visit.turn, runner.visit.memory
    if not turn.orders and any(isinstance(call.result, OrderList) and call.result.orders for call in turn.calls):
        return Closing(words.ASK_WHICH)
    if any(call.tool != "look_up_policy" for call in turn.calls):
        no_match = any(call.result.kind == "no_match" for call in turn.calls)
        return Closing(offer="person" if no_match and memory.misses else None, stuck=no_match)
    gave_something = heard.reading.numbers or heard.reading.email or heard.reading.postcode
    if memory.misses and not gave_something:
        return Closing(words.STILL_NEED_ORDER, offer="person")
    if memory.numbers:
        return Closing(words.DECLINED["needs_proof"], stuck=not gave_something)
    return Closing(words.ASK_NUMBER if memory.email else words.ASK_NUMBER_AND_EMAIL, stuck=not gave_something)


async def _find_orders(runner: Runner, heard: Heard) -> Closing:
    memory = runner.visit.memory
    if runner.visit.turn.calls:
        return _ask_for_order(runner, heard)
    if not runner.visit.services.mailer:
        return Closing(words.NO_MAIL_FOR_CODE, offer="person")
    if not memory.email:
        return Closing(words.DECLINED["needs_email"], offer="person" if memory.misses else None, stuck=True)
    await runner.use(send_code, email=memory.email)
    return Closing()


async def _request(runner: Runner, heard: Heard, kind: TicketKind) -> Closing:
    """Something for staff. The order comes first, but one that can't be checked doesn't stop the ticket."""
    visit, memory = runner.visit, runner.visit.memory
    orders = visit.turn.orders
    if not orders and not memory.agreed:
        blocked = offer_for(visit) is not None
        return Closing(offer=kind) if blocked and memory.numbers else _ask_for_order(runner, heard)
    if orders and kind in ("cancel", "address") and all(order.status in ("cancelled", "refunded") for order in orders):
        memory.wish = None
        return Closing(words.NOTHING_TO_CHANGE)
    too_late = words.ALREADY_SHIPPED if any(order.status == "shipped" for order in orders) else ""
    if kind == "address" and orders:
        if waiting := await _confirm_email(runner, heard):
            return waiting
        if not memory.agreed:
            return Closing(f"{too_late} {words.ASK_ADDRESS}".strip())
    if not memory.agreed:
        delivered = any(parcel.situation == "delivered" for order in orders for parcel in order.parcels)
        advice = {"cancel": too_late, "missing": words.WHERE_TO_LOOK if delivered else ""}
        return Closing(advice.get(kind, ""), offer=kind)
    for number in [order.number for order in orders] or memory.numbers[:1] or [""]:
        await runner.use(open_ticket, kind=kind, order_number=number or None, note=memory.note)
    return _after_ticket(runner)


async def _confirm_email(runner: Runner, heard: Heard) -> Closing | None:
    """Get the code that an address change needs. None once the change can go ahead, with the code or without."""
    memory = runner.visit.memory
    opened = memory.open_order(runner.visit.turn.orders[0].number)
    if not (opened and needs_code(runner.visit, opened)):
        return None
    if heard.reading.code:
        return Closing()  # It was wrong, which is told.
    if memory.awaits_code and not heard.has("retry"):
        return Closing(words.ASK_CODE)
    sent = await runner.use(send_code, email=memory.email or opened.email)
    return None if isinstance(sent, Failure) else Closing(words.DECLINED["needs_code"])


def _after_ticket(runner: Runner) -> Closing:
    opened = any(isinstance(call.result, TicketOpened) for call in runner.visit.turn.calls)
    return Closing(words.LEAVE_EMAIL if opened and runner.visit.memory.unreachable else "")


async def _watch(runner: Runner, heard: Heard, until: Until) -> Closing:
    visit = runner.visit
    visit.memory.wish = "status"
    if not visit.services.mailer:
        return Closing(words.NO_MAIL)
    tracking_is_down = any(warning.source == "carrier" for warning in visit.turn.warnings)
    if until == "tracking_back" and not tracking_is_down:
        if not heard.has("watch_delivery"):
            return Closing(words.TRACKING_WORKS)
        until = "delivered"
    waiting = [
        order
        for order in visit.turn.orders
        if order.status in words.ORDER_EXPLANATION or any(parcel.situation not in FINAL for parcel in order.parcels)
    ]
    if not (waiting and visit.services.tracker):
        return Closing(words.NOTHING_TO_WATCH)
    for order in waiting:
        await runner.use(watch_order, order_number=order.number, until=until)
    return Closing()
