"""What a file leaves open, and what the owner answers."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel

from support_tools.domain.orders import OrderStatus

Field = Literal[
    "order_number", "email", "placed_at", "status", "item", "quantity", "tracking_number", "carrier", "postcode",
    "country", "total", "currency", "refunded", "shipping_status", "payment_status", "shipped_at", "cancelled_at",
    "tracking_link", "confirmation",
]  # fmt: skip
FIELDS: tuple[Field, ...] = get_args(Field)
ESSENTIAL: set[Field] = {"order_number", "placed_at", "tracking_number"}
"""When one of these columns is asked for, the owner can't answer that the file has none."""
Holds = Literal["orders", "shipments"]
DayOrder = Literal["day-first", "month-first"]

PROBLEMS_SHOWN = 50


class Answers(BaseModel, frozen=True):
    """How to read a table. These are remembered for its header."""

    columns: dict[Field, str] = {}
    """The title of each field's column, or "" to read none."""
    statuses: dict[str, OrderStatus] = {}
    dates: DayOrder | None = None
    holds: Holds | None = None

    def over(self, earlier: "Answers") -> "Answers":
        """These answers, with the earlier ones wherever these are silent."""
        return Answers(
            columns=earlier.columns | self.columns,
            statuses=earlier.statuses | self.statuses,
            dates=self.dates or earlier.dates,
            holds=self.holds or earlier.holds,
        )


class Choices(NamedTuple):
    """What to do where a file and our records disagree. These hold for one import."""

    parcels: Literal["add", "replace"] | None = None
    backwards: bool = False
    """Let an order go back to an earlier status."""


class Question(NamedTuple):
    about: Literal["column", "status", "dates", "holds", "parcels"]
    text: str
    subject: str = ""
    """The field or the status that the question is about."""


class Layout(NamedTuple):
    """The top of a table and how it is being read, for the owner to match columns by."""

    header: list[str]
    rows: list[list[str]]
    columns: dict[Field, str]
    holds: Holds
    answers: Answers
    """The answers given now, together with those that were remembered."""


class BadFile(Exception):
    """The file has problems to mend or questions to answer. The text shows the first few of them."""

    def __init__(
        self, name: str, problems: Sequence[str] = (), questions: Sequence[Question] = (), layout: Layout | None = None
    ) -> None:
        super().__init__(name, problems, questions, layout)
        self.name, self.problems, self.questions, self.layout = name, problems, questions, layout

    def __str__(self) -> str:
        lines = [f"{self.name} was not imported, and nothing was changed.", *self.problems[:PROBLEMS_SHOWN]]
        if len(self.problems) > PROBLEMS_SHOWN:
            lines.append(f"… and {len(self.problems) - PROBLEMS_SHOWN:,} more.")
        return "\n".join(lines)


def answer_key(text: str) -> str:
    """An answer may name a title or a status in any letter case, and with any spacing."""
    return " ".join(text.split()).casefold()
