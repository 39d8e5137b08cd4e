"""Short, direct answers to questions about an order. The card has the rest."""

from collections.abc import Iterator, Sequence

from support_tools.agent.reading.items import parcels_of
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue
from support_tools.domain.orders import Item, Order
from support_tools.domain.parcels import Parcel
from support_tools.domain.reading import POSITIONS, Intent
from support_tools.domain.turns import Turn

MOST_LINES = 5
ON_COURSE = ("label_only", "on_time", "out_for_delivery", "pickup")
_WHEREABOUTS = ("status", "when", "where", "explain", "time_of_day")


def answer(dialogue: Dialogue, position: Intent | None, turn: Turn, can_watch: bool) -> Iterator[str]:
    """A paragraph for each order. `position` picks one of its parcels."""
    asked = list(dict.fromkeys(question.intent for question in dialogue.questions))
    if {"watch_delivery", "watch_tracking"} & set(asked) and not can_watch and not turn.has_deed:
        asked.append("status")
        yield words.CANNOT_WATCH()
    if "stop_watching" in asked and not turn.has_deed:
        yield words.STOPPED[False]()
    for order in sorted(turn.orders, key=lambda order: order.number):
        parcels = parcels_of(order, dialogue.item)
        if position and not dialogue.item:
            parcels = parcels[POSITIONS[position] :][:1] or parcels
        text = _about_order(order, asked, parcels, dialogue.item)
        yield (
            f"{words.TAP_ORDER(number=order.number)}: {text}"
            if text and len(parcels) == 1 and len(turn.orders) > 1
            else text
        )
    for parcel in turn.parcels:
        yield _about_parcel(parcel, asked)


def _about_order(order: Order, asked: Sequence[Intent], parcels: Sequence[Parcel], item: str | None = None) -> str:
    parts = [*_contents(order)] if "contents" in asked else []
    of_parcels = [
        intent for intent in asked if intent in (*_WHEREABOUTS, "tracking", "signature", "instructions", "pickup")
    ]
    if of_parcels and not parcels:
        news = (
            words.ITEM_NOT_SHIPPED(item=item) if order.parcels else words.ORDER_NEWS[order.status](number=order.number)
        )
        news = _joined(news, words.NO_ESTIMATE() if "when" in asked and order.still_to_ship else "")
        parts.append(_joined(news, "" if order.parcels else order.explanation, words.refund_news(order)))
    elif of_parcels and len(parcels) == 1:
        label = f"{_label(order, parcels[0])}: " if len(order.parcels) > 1 else ""
        parts.append(label + _about_parcel(parcels[0], of_parcels))
    elif of_parcels:
        lines = [f"• {_label(order, parcel)} · {_in_brief(parcel, of_parcels)}" for parcel in parcels]
        parts += [words.IN_SEVERAL_PARCELS(number=order.number, count=len(parcels)), *_bounded(lines)]
        parts += [words.WITHOUT_AN_ORDER[intent]() for intent in of_parcels if intent in words.WITHOUT_AN_ORDER]
    if of_parcels and parcels and order.status == "partly_shipped" and not item:
        parts.append(order.explanation)
    if of_parcels and order.records_from:
        parts.append(words.OLD_RECORDS(ago=words.ago(order.records_from)))
    return "\n".join(parts)


def _about_parcel(parcel: Parcel, asked: Sequence[Intent]) -> str:
    carrier, is_delivered = parcel.carrier or words.THE_CARRIER(), parcel.situation == "delivered"
    if parcel.situation == "pickup":  # Who has to be there, and when, is then about collecting it.
        asked = ["pickup" if intent in ("signature", "time_of_day") else intent for intent in asked]
    sentences = (
        [words.LOOKS_NORMAL()] if "explain" in asked and parcel.situation in ON_COURSE and not parcel.stale else []
    )
    if "time_of_day" in asked and not is_delivered:
        sentences.append(words.opening(words.NO_TIME_OF_DAY(carrier=carrier)))
    if set(asked) & set(_WHEREABOUTS):
        is_narrow = parcel.situation == "on_time" and not parcel.stale and not {"status", "explain"} & set(asked)
        sentences.append("" if is_narrow and (parcel.scans or "where" not in asked) else parcel.explanation)
        has_arrived = parcel.situation in ("delivered", "pickup", "returned", "missed_delivery")
        if parcel.scans and ((has_arrived and not parcel.stale) or {"where", "explain"} & set(asked)):
            sentences.append(words.LAST_SCAN(scan=words.scan_line(parcel.scans[0])))
        if parcel.stale and parcel.checked_at and asked != ["status"]:
            sentences.append(words.CHECKED(carrier=carrier, ago=words.ago(parcel.checked_at)))
        if is_narrow or (
            "when" in asked and parcel.situation not in ("on_time", "in_transit", "late") and not has_arrived
        ):
            sentences.append(_estimate(parcel))
        sentences.append(parcel.next_step)
    if "tracking" in asked:
        sentences.append(words.opening(words.TRACKING_NUMBER(carrier=carrier, number=parcel.tracking_number)))
    if "signature" in asked and parcel.signed_by:
        sentences.append(words.opening(words.SIGNED_BY(carrier=carrier, name=parcel.signed_by)))
    elif "signature" in asked:
        sentences.append(words.opening((words.NO_SIGNATURE if is_delivered else words.SIGNATURE)(carrier=carrier)))
    if "pickup" in asked:
        place = parcel.scans[0].place if parcel.situation == "pickup" and parcel.scans else None
        sentences += [words.WAITING_IN(place=place) if place else parcel.explanation, words.PICKUP(carrier=carrier)]
    if "instructions" in asked:
        sentences.append(words.INSTRUCTIONS(carrier=carrier))
    return _joined(*sentences)


def _estimate(parcel: Parcel) -> str:
    if parcel.situation == "out_for_delivery" and not parcel.stale:
        return words.LIKELY_TODAY()
    if parcel.estimated_delivery and parcel.situation != "stuck":
        return words.opening(
            words.ESTIMATE(carrier=parcel.carrier or words.THE_CARRIER(), day=words.day(parcel.estimated_delivery))
        )
    return words.NO_ESTIMATE()


def _in_brief(parcel: Parcel, asked: Sequence[Intent]) -> str:
    if "tracking" in asked:
        return _joined(parcel.carrier or "", parcel.tracking_number)
    state = words.SITUATIONS[parcel.situation][0]()
    facts = [words.CARD_LAST_KNOWN(label=state) if parcel.stale else state]
    if parcel.estimated_delivery:
        facts.append(words.EXPECTED(day=words.day(parcel.estimated_delivery)))
    if parcel.scans and "where" in asked:
        facts.append(parcel.scans[0].place or "")
    return ", ".join(filter(None, facts))


def _contents(order: Order) -> Iterator[str]:
    if len(order.parcels) > 1 and any(item.tracking_number for item in order.items):
        yield words.IN_SEVERAL_PARCELS(number=order.number, count=len(order.parcels))
        lines = [
            f"• {words.PARCEL(position=n)}: {_label(order, parcel)} ({words.SITUATIONS[parcel.situation][0]})"
            for n, parcel in enumerate(order.parcels, 1)
        ]
        yield from _bounded(lines)
        return
    total = words.TOTAL(amount=words.money(order.total, order.currency)) if order.total is not None else ""
    packing = words.IN_ONE_PARCEL() if len(order.parcels) == 1 and not order.still_to_ship else ""
    packing = words.PACKING_UNKNOWN(count=len(order.parcels)) if len(order.parcels) > 1 else packing
    yield _joined(words.CONTENTS(number=order.number, items=names(order.items, 8)), total, packing)


def names(items: Sequence[Item], most: int = 3) -> str:
    listed = [item.name if item.quantity == 1 else f"{item.quantity} × {item.name}" for item in items]
    if len(listed) > most:
        listed[most - 1 :] = [words.CARD_MORE_ITEMS(count=len(listed) - most + 1)]
    return words.listing(listed)


def _label(order: Order, parcel: Parcel) -> str:
    inside = [item for item in order.items if item.tracking_number == parcel.tracking_number]
    return names(inside) if inside else words.PARCEL(position=order.parcels.index(parcel) + 1)


def _bounded(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_LINES + 1
    return lines if more <= 1 else [*lines[: MOST_LINES - 1], words.MORE_ON_THE_CARD(count=more)]


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
