"""The built-in responder: the whole assistant when there is no key, and Claude's stand-in when there is one."""

import asyncio
from dataclasses import dataclass

from support_tools.agent.compose import compose
from support_tools.agent.gather import track
from support_tools.agent.hearing import Heard
from support_tools.agent.offers import offer_for, suggestions
from support_tools.domain import words
from support_tools.domain.memory import Offer
from support_tools.domain.results import (
    TICKET_KINDS,
    CodeSent,
    Declined,
    Failure,
    NoMatch,
    OrderFound,
    OrderList,
    Policy,
    TicketKind,
    TicketOpened,
    Until,
)
from support_tools.tools.codes import send_code
from support_tools.tools.policies import look_up_policy
from support_tools.tools.runner import Runner
from support_tools.tools.tickets import needs_code, open_ticket
from support_tools.tools.watches import stop_watching, watch_order
from support_tools.tracking.situations import FINAL


@dataclass(frozen=True)
class Closing:
    """How a reply ends, after the results have been told."""

    text: str = ""
    offer: Offer | None = None
    taps: tuple[str, ...] = ()
    brief: bool = False
    """The orders need not be described again."""
    stuck: bool = False
    """The message brought us no further."""


class Builtin:
    def __init__(self, runner: Runner, heard: Heard) -> None:
        self.runner, self.use, self.heard = runner, runner.use, heard
        self.visit, self.turn, self.memory = runner.visit, runner.visit.turn, runner.visit.memory

    async def respond(self) -> None:
        """Do the one thing that the message still calls for, then write the turn's reply from its results."""
        turn, memory = self.turn, self.memory
        # Claude may have found an order and failed before tracking it.
        await asyncio.gather(*(track(self.runner, found) for found in turn.results(OrderFound)))
        closing = Closing() if turn.has_deed else await self._act()
        offer = closing.offer or (None if closing.text or turn.has_deed else offer_for(self.visit))
        order = words.FOR_ORDER.format(number=memory.numbers[0]) if memory.numbers else ""
        ending = [closing.text, words.OFFERS[offer].format(order=order) if offer else ""]
        if turn.results(TicketOpened) and memory.ticket and not memory.ticket.has_email:
            ending.append(words.LEAVE_EMAIL)
        paragraphs = [*compose(turn, brief=closing.brief or turn.has_deed), " ".join(filter(None, ending))]
        turn.responder, turn.reply = "builtin", "\n\n".join(filter(None, paragraphs)) or words.WHAT_NEXT
        yes_or_no = [words.TAP_YES, words.TAP_NO] if offer in TICKET_KINDS else []
        turn.suggestions = yes_or_no or list(closing.taps) or suggestions(self.visit)
        if offer in TICKET_KINDS and offer != memory.wish:
            memory.note = self.heard.message
        memory.offer, memory.misses = offer, memory.misses + 1 if closing.stuck else 0

    async def _act(self) -> Closing:
        if self.heard.has("stop_watching"):
            return await self._stop_watching()
        if self.heard.has("policy"):
            policy = await self.use(look_up_policy, question=self.heard.message)
            if not self.heard.on_task:
                return Closing(offer="person" if policy == Policy(passages=()) else None)
        if not self.heard.on_task:
            return await self._small_talk()
        match self.memory.wish:
            case "person":
                return await self._open_ticket("person")
            case _ if self.memory.finding and not self.memory.customer:
                return await self._find_orders()
            case "cancel" | "address" | "return" | "missing" | "damaged" as kind:
                return await self._request(kind)
            case "tracking_back" | "delivered" as until if self.turn.orders:
                return await self._watch(until)
        return self._ask_for_order()

    async def _small_talk(self) -> Closing:
        heard, memory = self.heard, self.memory
        pleasantry = next((text for cue, text in words.SMALL_TALK.items() if heard.has(cue)), None)
        if self.turn.calls:
            return Closing()
        says_more = heard.has("no") and len(heard.message.split()) > 3  # Such as taking a request back.
        if memory.ticket and self.visit.conversation.has_open_ticket and (says_more or not pleasantry):
            await self.use(
                open_ticket, kind=memory.ticket.kind, order_number=memory.ticket.order_number, note=heard.message
            )
            return Closing()
        if pleasantry:
            return Closing(pleasantry, taps=words.TAP_CHOICES)
        if memory.expecting in ("code", "address"):
            return self._ask(words.ASK_CODE if memory.expecting == "code" else words.ASK_ADDRESS)
        if heard.reading.email and not memory.misses:
            return self._ask(words.ASK_NUMBER)
        text = words.NOT_UNDERSTOOD[memory.misses % len(words.NOT_UNDERSTOOD)]
        return Closing(text, offer="person" if memory.misses else None, taps=words.TAP_CHOICES, stuck=True)

    def _ask(self, question: str) -> Closing:
        """Having to ask twice in a row brings the offer of a person in place of the question."""
        if self.memory.misses % 2:
            return Closing(words.GETTING_NOWHERE, offer="person", brief=True, stuck=True)
        return Closing(question, brief=True, stuck=True)

    def _ask_for_order(self) -> Closing:
        """Ask for whatever keeps the order from being looked up. Empty if it was."""
        turn, memory, given = self.turn, self.memory, self.heard.reading
        if not turn.orders and any(listed.orders for listed in turn.results(OrderList)):
            return Closing(words.ASK_WHICH)
        if turn.results(NoMatch):
            return Closing(offer="person" if memory.misses else None, stuck=True)
        if any(not isinstance(call.result, Policy) for call in turn.calls):
            return Closing()
        question = words.ASK_NUMBER if memory.email else words.ASK_NUMBER_AND_EMAIL
        question = words.DECLINED["needs_proof"] if memory.numbers else question
        return Closing(question) if given.numbers or given.email or given.postcode else self._ask(question)

    async def _find_orders(self) -> Closing:
        if self.turn.calls:
            return Closing()  # A wrong code, which is told.
        if not self.visit.services.mailer:
            return Closing(words.NO_MAIL_FOR_CODE, offer="person")
        if not self.memory.email:
            return self._ask(words.DECLINED["needs_email"])
        await self.use(send_code, email=self.memory.email)
        return Closing()

    async def _request(self, kind: TicketKind) -> Closing:
        """Something for staff. The order comes first, but one that can't be checked doesn't stop the ticket."""
        memory, orders = self.memory, self.turn.orders
        cannot_check = bool(memory.numbers) and offer_for(self.visit) is not None
        if not (orders or cannot_check or memory.agreed):
            return self._ask_for_order()
        if len(memory.numbers) > 1:
            return Closing(words.ONE_AT_A_TIME, taps=tuple(words.TAP_PICK.format(number=n) for n in memory.numbers))
        status = orders[0].status if orders else None
        if kind in ("cancel", "address") and status in ("cancelled", "refunded"):
            memory.drop_wish()
            return Closing(words.NOTHING_TO_CHANGE)
        too_late = words.ALREADY_SHIPPED if status == "shipped" else ""
        if kind == "address" and (waiting := await self._ready_to_move(too_late)):
            return waiting
        if memory.agreed:
            return await self._open_ticket(kind)
        delivered = any(parcel.situation == "delivered" for order in orders for parcel in order.parcels)
        advice = {
            "cancel": too_late,
            "missing": words.WHERE_TO_LOOK if delivered else "",
            "address": words.READ_BACK.format(address=memory.address),
        }
        return Closing(advice.get(kind, ""), offer=kind, brief=kind == "address")

    async def _ready_to_move(self, too_late: str) -> Closing | None:
        """An address change needs the emailed code, where one can be sent, and the address. None once it has them."""
        memory = self.memory
        opened = memory.open_order(memory.numbers[0]) if memory.numbers else None
        if opened and needs_code(self.visit, opened):
            if self.heard.reading.code:
                return Closing(brief=True)  # It was wrong, which is told.
            if memory.awaits_code and not self.heard.has("retry"):
                return self._ask(words.ASK_CODE)
            match await self.use(send_code, email=opened.email):
                case Declined():
                    return Closing(offer="person", brief=True)
                case CodeSent():
                    return Closing()
                case Failure(source="orders"):
                    return Closing(brief=True)
        return None if memory.address else Closing(f"{too_late} {words.ASK_ADDRESS}".strip(), brief=True)

    async def _open_ticket(self, kind: TicketKind) -> Closing:
        memory = self.memory
        note = f"New address: {memory.address}" if kind == "address" else memory.note
        await self.use(open_ticket, kind=kind, order_number=next(iter(memory.numbers), None), note=note)
        return Closing()

    async def _watch(self, until: Until) -> Closing:
        services, turn = self.visit.services, self.turn
        self.memory.drop_wish()
        if not services.mailer:
            return Closing(words.NO_MAIL, brief=True)
        if until == "tracking_back" and not any(warning.source == "carrier" for warning in turn.warnings):
            if not self.heard.has("watch_delivery"):
                return Closing(words.TRACKING_WORKS)
            until = "delivered"
        waiting = [o for o in turn.orders if o.still_to_ship or any(p.situation not in FINAL for p in o.parcels)]
        if not (waiting and services.tracker):
            return Closing(words.NOTHING_TO_WATCH)
        for order in waiting:
            await self.use(watch_order, order_number=order.number, until=until)
        return Closing()

    async def _stop_watching(self) -> Closing:
        if not (self.visit.services.mailer and self.memory.opened):
            return Closing(words.STOP_NEEDS_ORDER if self.visit.services.mailer else words.NO_MAIL)
        await self.use(stop_watching)
        return Closing()
