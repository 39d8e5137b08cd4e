"""The demo shop: a showcase order for each story, among some five hundred made up by Faker."""

from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import Connection, delete

from support_tools.demo.stories import CARRIERS, STORIES, tracking_number
from support_tools.domain.orders import OrderStatus
from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.domain.shop import Profile
from support_tools.domain.words import Phrase, phrase
from support_tools.paths import DATA
from support_tools.store import documents, orders, tables

PRICES = {
    "Running shoes": "89.00", "Two-person tent": "249.00", "Camp stove": "54.50", "Lantern": "32.00",
    "Rain jacket": "120.00", "Wool socks": "18.00", "Daypack": "64.00", "Water bottle": "22.00",
    "Headlamp": "39.95", "Sleeping bag": "179.00", "Trekking poles": "75.00", "Sun hat": "28.00",
}  # fmt: skip
SHARES = {
    None: 16, "in_transit": 36, "delivered": 110, "out_for_delivery": 8, "label_only": 8, "late": 5, "stuck": 4,
    "pickup": 5, "returned": 3, "never_scanned": 2, "lost": 2,
}  # fmt: skip
"""How common each story is among the made-up orders. Any other has a share of 1, and `None` has not shipped."""


class Showcase(NamedTuple):
    label: Phrase
    number: str
    email: str
    status: OrderStatus
    contents: dict[str, str | None]
    """Each item, with the story of its parcel."""
    carrier: str = "UPS"

    @property
    def title(self) -> str:
        """In English, for staff."""
        return self.label.one

    @property
    def question(self) -> str:
        return f"Where is order {self.number}? My email is {self.email}"


SHOWCASE = (
    Showcase(phrase("In transit"), "4521", "sam@example.com", "shipped", {"Running shoes": "in_transit"}),
    Showcase(phrase("Three parcels"), "4522", "sam@example.com", "shipped",
             {"Two-person tent": "delivered", "Camp stove": "out_for_delivery", "Lantern": "in_transit"}),
    Showcase(phrase("Out for delivery"), "4523", "ada@example.com", "shipped",
             {"Rain jacket": "out_for_delivery"}, "FedEx"),
    Showcase(phrase("Delivered"), "4524", "ben@example.com", "shipped", {"Daypack": "delivered"}, "USPS"),
    Showcase(phrase("Not shipped"), "4525", "cleo@example.com", "processing", {"Sleeping bag": None}),
    Showcase(phrase("Label, no scan"), "4526", "dev@example.com", "shipped", {"Headlamp": "label_only"}, "USPS"),
    Showcase(phrase("Stuck"), "4527", "eli@example.com", "shipped", {"Trekking poles": "stuck"}, "FedEx"),
    Showcase(phrase("Waiting for pickup"), "4528", "fay@example.com", "shipped", {"Wool socks": "pickup"}),
    Showcase(phrase("Returned to sender"), "4529", "gus@example.com", "shipped", {"Sun hat": "returned"}, "USPS"),
    Showcase(phrase("Cancelled"), "4530", "hana@example.com", "cancelled", {"Water bottle": None}),
)  # fmt: skip


class Stocked(BaseModel):
    on: date


def profile() -> Profile:
    """The demo's settings before anyone has changed them."""
    policies = (DATA / "demo_policies.md").read_text(encoding="utf-8")
    return Profile(name="Juniper Outfitters", reply_time="within one business day", policies=policies)


def stock(db: Connection) -> date:
    """Fill the shop, or move its dates to today. Returns the day that its stories are told from."""
    if documents.load(db, Profile) is None:
        documents.save(db, profile())
    today = Stocked(on=documents.profile(db).today())
    if documents.load(db, Stocked) != today:
        orders.save(db, [record(case, today.on) for case in (*crowd(), *SHOWCASE)])
        db.execute(delete(tables.scans))
        documents.save(db, today)
    return today.on


def crowd() -> list[Showcase]:
    from faker import Faker  # Needed once a day.

    fake = Faker()
    fake.seed_instance(4521)
    pick, cases = fake.random, []
    customers = [fake.unique.safe_email() for _ in range(350)]
    for number in range(4031, 4521):
        story = pick.choices([None, *STORIES], [SHARES.get(name, 1) for name in (None, *STORIES)])[0]
        contents = dict.fromkeys(pick.sample(list(PRICES), pick.choice((1, 1, 2))), story)
        status: OrderStatus = "shipped" if story else "processing"
        cases.append(Showcase(Phrase(""), str(number), pick.choice(customers), status, contents, pick.choice(CARRIERS)))
    return cases


def record(case: Showcase, today: date) -> OrderRecord:
    stories = dict.fromkeys(filter(None, case.contents.values()))
    parcels = {story: tracking_number(case.carrier, story, int(case.number)) for story in stories}
    age = 1 + max((STORIES[story].beats[0].days_ago for story in stories), default=0)
    return OrderRecord(
        number=case.number,
        status=case.status,
        placed_on=today - timedelta(days=age),
        email=case.email,
        currency="USD",
        total=sum((Decimal(PRICES[item]) for item in case.contents), Decimal(0)),
        lines=[Line(item, 1, story and parcels[story]) for item, story in case.contents.items()],
        shipments=[Shipment(number, case.carrier) for number in parcels.values()],
    )
