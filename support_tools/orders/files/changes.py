"""What an import changes, counted and put into words for the owner."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from babel.numbers import format_currency

from support_tools.domain.records import OrderRecord, Shipment, postcode_key
from support_tools.orders.files import merging
from support_tools.orders.files.questions import Choices, Question
from support_tools.orders.files.reading import OrderFile
from support_tools.orders.files.rows import first_few

EXAMPLES = 8


@dataclass
class Changes:
    """What an import would do, or did. `apply` works out the orders to save, and counts them here."""

    name: str
    notes: list[str]
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    shipments: int = 0
    removed_parcels: int = 0
    without_proof: int = 0
    """How many orders have neither an email nor a postcode."""
    unknown: list[str] = field(default_factory=list)
    """Orders that had shipments in the file, and that we don't have."""
    behind: list[str] = field(default_factory=list)
    """Orders that are further on in our records than in the file."""
    other_parcels: list[str] = field(default_factory=list)
    """Orders to which the file gives a new tracking number, without listing the one that they have."""
    other_emails: list[str] = field(default_factory=list)
    other_items: list[str] = field(default_factory=list)
    """These two name the orders whose email, or whose items, the file replaces."""
    new_orders: list[dict[str, str]] = field(default_factory=list)
    differences: list[tuple[str, str, str, str]] = field(default_factory=list)
    """Order, field, old value and new value. Both lists have only the first few, for the preview."""
    choices: Choices = field(default_factory=Choices)

    def apply(self, file: OrderFile, keys: list[str], known: Mapping[str, OrderRecord]) -> Iterator[OrderRecord]:
        for key in keys:
            old = known.get(key)
            if file.orders:
                new = self._merged(old, file.orders[key]) if old else file.orders[key]
                self.shipments += len(file.orders[key].shipments)
                self.without_proof += not (new.email or postcode_key(new.postcode))
            elif old:
                new = self._with_shipments(old, file.shipments[key], file.voided.get(key, set()))
                self.shipments += len(file.shipments[key])
            else:
                self.unknown.append(key)
                continue
            if self._record(old, new):
                yield new

    @property
    def parcels_question(self) -> str:
        orders = _named(self.other_parcels)
        return f"The file has a different tracking number for {orders}. Is it another parcel, or a correction?"

    @property
    def question(self) -> Question | None:
        """What has to be answered before the import."""
        return Question("parcels", self.parcels_question) if self.other_parcels and not self.choices.parcels else None

    @property
    def forecast(self) -> str:
        counts = {"add": self.added, "update": self.updated}
        actions = " and ".join(f"{verb} {_count(number, 'order')}" for verb, number in counts.items() if number)
        rest = f" It leaves {self.unchanged:,} unchanged." if self.unchanged else ""
        return f"This would {actions}.{rest}" if actions else "This would change no order."

    @property
    def new_orders_table(self) -> tuple[list[str], list[list[str]]]:
        """Headings and rows, without the columns that are empty."""
        filled = [name for name in self.new_orders[0] if any(order[name] for order in self.new_orders)]
        return filled, [[order[name] for name in filled] for order in self.new_orders]

    @property
    def headline(self) -> str:
        unchanged = f", {self.unchanged:,} unchanged" if self.unchanged else ""
        counts = f"{_count(self.added, 'order')} added, {self.updated:,} updated{unchanged}"
        return f"{self.name}: {counts}, {_count(self.shipments, 'shipment')}."

    @property
    def warnings(self) -> list[str]:
        """Where the result is not what the file says, or not what the owner wants."""
        said = []
        if self.unknown:
            orders = _named(self.unknown, "unknown order")
            said.append(f"Left out the shipments of {orders}. Import the orders, then this file again.")
        if self.behind and not self.choices.backwards:
            said.append(f"The file is behind our records for {_named(self.behind)}. We keep our newer details.")
        if self.other_emails:
            said.append(f"The file replaces the email of {_named(self.other_emails)}. The old address loses access.")
        if self.other_items:
            said.append(f"The file replaces the items of {_named(self.other_items)}.")
        if self.removed_parcels:
            said.append(f"Tracking numbers that are taken off their orders: {self.removed_parcels:,}.")
        if self.without_proof:
            orders = _count(self.without_proof, "order")
            said.append(f"Shoppers can't open {orders} with neither an email nor a postcode.")
        return said

    def in_full(self) -> str:
        """The preview as plain text, for the command line."""
        asked = [self.parcels_question] if self.question else []
        new = [f"  New: {' · '.join(filter(None, order.values()))}" for order in self.new_orders]
        changed = [f"  {order}, {what}: {old or 'none'} → {to or 'none'}" for order, what, old, to in self.differences]
        return "\n".join([f"{self.name}: {self.forecast}", *asked, *self.warnings, *self.notes, *new, *changed])

    def __str__(self) -> str:
        return "\n".join([self.headline, *self.warnings, *self.notes])

    def _merged(self, old: OrderRecord, new: OrderRecord) -> OrderRecord:
        if merging.is_behind(old, new):
            self.behind.append(old.number)
        return merging.merged(old, new, backwards=self.choices.backwards)

    def _with_shipments(self, old: OrderRecord, listed: list[Shipment], removed: set[str]) -> OrderRecord:
        if merging.may_be_correction(old, listed, removed):
            self.other_parcels.append(old.number)
            if self.choices.parcels == "replace":
                removed = merging.numbers(old.shipments)
        return merging.with_shipments(old, listed, removed)

    def _record(self, old: OrderRecord | None, new: OrderRecord) -> bool:
        """Count the change to one order, and return whether there is anything to save."""
        if old is None:
            self.added += 1
            if len(self.new_orders) < EXAMPLES:
                self.new_orders.append(_described(new))
            return True
        if replace(new, shipments=old.shipments) == old and {*new.shipments} == {*old.shipments}:
            self.unchanged += 1
            return False
        self.updated += 1
        self.removed_parcels += len(merging.numbers(old.shipments) - merging.numbers(new.shipments))
        if old.email and old.email != new.email:
            self.other_emails.append(new.number)
        if old.lines and merging.units(old.lines) != merging.units(new.lines):
            self.other_items.append(new.number)
        if len(self.differences) < EXAMPLES:
            before, after = _described(old), _described(new)
            self.differences += [
                (new.number, name, before[name], after[name]) for name in before if before[name] != after[name]
            ]
        return True


def _described(order: OrderRecord) -> dict[str, str]:
    currency = order.currency or ""
    amounts = {"Total": order.total, "Refunded": sum(refund.amount for refund in order.refunds) or None}
    return {
        "Order": order.number,
        "Placed": f"{order.placed_on.day} {order.placed_on:%b %Y}",
        "Status": order.current_status.replace("_", " "),
        "Email": order.email or "",
        "Postcode": order.postcode or "",
        **{
            name: "" if amount is None else format_currency(amount, currency, "0.00 ¤¤", "en").strip()
            for name, amount in amounts.items()
        },
        "Items": first_few([f"{line.quantity} × {line.name}" for line in order.lines]),
        "Parcels": first_few(sorted(f"{carrier or ''} {number}".strip() for number, carrier, *_ in order.shipments)),
    }


def _named(numbers: list[str], noun: str = "order") -> str:
    return f"{_count(len(numbers), noun)} ({first_few(numbers)})"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
