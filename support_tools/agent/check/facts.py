"""What the evidence establishes, in the form that the rules ask for."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from support_tools.agent.check.vocabulary import listed, stems, table
from support_tools.domain import results, words
from support_tools.domain.evidence import Evidence
from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel


@dataclass(frozen=True)
class Subject:
    """Something that a status can be told of: a parcel, or the goods of an order that are in none."""

    names: frozenset[str] = frozenset()
    """Stems of its items' names, and its numbers."""
    recorded: frozenset[str] = frozenset()
    """Facts from the shop's records."""
    tracked: frozenset[str] = frozenset()
    """Facts from the carrier."""
    stale: bool = False
    words: frozenset[str] = frozenset()
    told: str = ""
    """Our own sentences about it, which a draft may repeat."""

    @property
    def known(self) -> bool:
        return bool(self.tracked or self.recorded - {"shipped"})


class Facts:
    def __init__(self, evidence: Evidence) -> None:
        self.shop = evidence.shop
        self.today = evidence.shop.today()
        self.said = "\n".join(evidence.said)
        self.can_mail = evidence.can_mail
        self.orders: dict[str, Order] = {}
        self.parcels: dict[str, Parcel] = {}
        self.policy = ""
        self.events = {"staff"} if evidence.staff_said else set()
        self._notes = [evidence.shop.name, evidence.shop.reply_time, *evidence.staff_said]
        for call in (*evidence.earlier, *evidence.calls):
            self._learn(call.result)

        now = [call.result for call in evidence.calls]
        self.failed = {r.source for r in now if isinstance(r, results.Failure)} - {"agent", "model"}
        self.new_tickets = [r.reference for r in now if isinstance(r, results.TicketOpened) and not r.already_open]
        self.unmatched = any(isinstance(r, results.NoMatch) for r in now)
        if self.unmatched:
            self.events -= {f"{source}_failed" for source in {"orders", "carrier"} - self.failed}
        elif "orders" in self.failed:
            self.events.discard("no_match")
        self.events |= {f"parcel_{parcel.situation}" for parcel in self.parcels.values()}

    def _learn(self, result: results.Result) -> None:
        self.events.add(result.kind)
        match result:
            case results.OrderFound(order=order):
                self._learn_order(order)
            case results.OrderList(orders=orders):
                self.events.discard("code_sent")
                for order in orders:
                    self._learn_order(order)
            case results.Tracked(parcel=parcel):
                self._learn_parcel(parcel)
            case results.Failure(source=source, parcel=tracked):
                self.events.add(f"{source}_failed")
                if tracked:
                    self._learn_parcel(tracked)
            case results.Policy(passages=passages):
                self.events |= {"passages"} if passages else set()
                self.policy += "".join(f"{passage.title}\n{passage.text}\n" for passage in passages)
            case results.TicketOpened():
                self._notes += [result.reference, result.reply_time, result.order_number or ""]
                self.events |= {"ticket_by_email"} if result.reply_by_email else set()
            case results.Watching():
                self._notes += [result.order_number, f"{result.expires_in_days} days"]
            case results.WatchStopped():
                self._notes.append(str(result.count))
                self.events.discard("watching")
            case results.CodeSent():
                self._notes.append(f"{result.digits} digits, {result.valid_minutes} minutes")
            case results.NoMatch():
                self._notes.append(result.number)
                self._notes += [f"{result.records_from:%B %d, %Y %H:%M}"] if result.records_from else []
            case results.Declined():
                self.events.add(result.reason)
                self._notes.append(words.DECLINED[result.reason])

    def _learn_order(self, order: Order) -> None:
        self.orders[order.number] = order
        for parcel in order.parcels:
            self.parcels.setdefault(parcel.tracking_number, parcel)

    def _learn_parcel(self, parcel: Parcel) -> None:
        before = self.parcels.get(parcel.tracking_number)
        if before and before.status and not parcel.status:
            parcel = before.model_copy(update={"stale": True, "explanation": parcel.explanation, "next_step": ""})
        self.parcels[parcel.tracking_number] = parcel

    @cached_property
    def subjects(self) -> list[Subject]:
        return list(self._subjects()) or [Subject()]

    def _subjects(self) -> Iterator[Subject]:
        loose = dict(self.parcels)
        for order in self.orders.values():
            number = order.number.lower().lstrip("#")
            for code in (parcel.tracking_number for parcel in order.parcels):
                names = _item_names(order, code) or _item_names(order, None)
                yield _subject(loose.pop(code, self.parcels[code]), names | {number}, order)
            if not order.parcels or order.status == "partly_shipped":
                status = "processing" if order.parcels else order.status
                yield Subject(_item_names(order, None) | {number}, frozenset({status}), told=order.explanation)
        yield from (_subject(parcel, frozenset(), None) for parcel in loose.values())

    @cached_property
    def general(self) -> str:
        """All text that isn't about one parcel."""
        orders = [f"{order.number} {order.currency or ''} {order.explanation}" for order in self.orders.values()]
        items = [f"{item.quantity} x {item.name}" for order in self.orders.values() for item in order.items]
        carriers = [parcel.carrier or "" for parcel in self.parcels.values()]
        return "\n".join([*self._notes, self.policy, *orders, *items, *carriers])

    @cached_property
    def text(self) -> str:
        """All text that a name, number or link may come from."""
        return "\n".join([self.said, self.general, *map(_text, self.parcels.values())])

    @cached_property
    def words(self) -> frozenset[str]:
        return stems(self.text)

    @cached_property
    def shop_words(self) -> frozenset[str]:
        """Those of `words` that didn't come from the shopper."""
        return stems(self.general).union(*(subject.words for subject in self.subjects))

    @cached_property
    def item_words(self) -> frozenset[str]:
        return stems(" ".join(item.name for order in self.orders.values() for item in order.items))

    @cached_property
    def dates(self) -> dict[str, set[date]]:
        """Known days by what they are the day of."""
        parcels, orders = self.parcels.values(), self.orders.values()
        checked = [at for at in (*(p.checked_at for p in parcels), *(o.records_from for o in orders)) if at]
        return {
            "estimate": {p.estimated_delivery for p in parcels if p.estimated_delivery},
            "scan": {scan.at.date() for p in parcels for scan in p.scans if scan.at},
            "placed": {order.placed_on for order in orders},
            "checked": {self.today, *(at.astimezone(self.shop.zone).date() for at in checked)},
        }


def _item_names(order: Order, code: str | None) -> frozenset[str]:
    return stems(" ".join(item.name for item in order.items if item.tracking_number == code)) - listed("plain")


def _subject(parcel: Parcel, names: frozenset[str], order: Order | None) -> Subject:
    recorded = {"shipped"} | {parcel.situation, order.status if order else ""} & {
        "no_information",
        "cancelled",
        "refunded",
    }
    tracked: set[str] = set()
    if parcel.status not in (None, "unknown", "error"):
        tracked = {parcel.situation, f"carrier_{parcel.status}"}
        tracked |= {"signed"} if parcel.signed_by else set()
        tracked |= {"estimate"} if parcel.estimated_delivery and parcel.status != "delivered" else set()
    return Subject(
        names | {parcel.tracking_number.lower()},
        frozenset(recorded),
        frozenset(tracked),
        parcel.stale,
        stems(_text(parcel)),
        told=f"{parcel.explanation}\n{parcel.next_step}\n{order.explanation if order else ''}",
    )


def _text(parcel: Parcel) -> str:
    places = [scan.place for scan in parcel.scans if scan.place]
    regions = [table("regions").get(part.strip()) for place in places for part in place.split(",")]
    own = [parcel.tracking_number, parcel.link, parcel.signed_by, parcel.explanation, parcel.next_step]
    return "\n".join(filter(None, [*own, *places, *regions, *(scan.message for scan in parcel.scans)]))
