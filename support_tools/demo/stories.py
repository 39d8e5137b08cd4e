"""What happens to the demo's parcels. Each story is told in days before today, so it holds on any day."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from support_tools.domain.parcels import ParcelStatus


class Beat(NamedTuple):
    days_ago: int
    time: str
    status: ParcelStatus
    detail: str
    message: str
    place: str = ""


@dataclass(frozen=True)
class Story:
    beats: tuple[Beat, ...]
    due_in_days: int | None = None

    @property
    def status(self) -> ParcelStatus:
        return self.beats[-1].status


def _label(days_ago: int) -> Beat:
    return Beat(days_ago, "09:12", "pre_transit", "label_created", "Shipping label created")


def _journey(days_ago: int) -> tuple[Beat, ...]:
    return (
        _label(days_ago),
        Beat(days_ago, "17:40", "in_transit", "received_at_origin_facility", "Picked up", "Denver, CO"),
        Beat(days_ago - 1, "06:05", "in_transit", "departed_facility", "Departed from facility", "Omaha, NE"),
    )


def _arrival(days_ago: int, time: str, status: ParcelStatus, detail: str, message: str) -> Beat:
    return Beat(days_ago, time, status, detail, message, "Madison, WI")


STORIES = {
    "in_transit": Story(_journey(2), 2),
    "out_for_delivery": Story(
        (*_journey(3), _arrival(0, "00:20", "out_for_delivery", "out_for_delivery", "Loaded for delivery")), 0
    ),
    "delivered": Story(
        (*_journey(5), _arrival(2, "14:32", "delivered", "arrived_at_destination", "Delivered, front door")), -2
    ),
    "label_only": Story((_label(1),)),
    "stuck": Story(_journey(10), -5),
    "pickup": Story(
        (*_journey(4), _arrival(1, "15:10", "available_for_pickup", "arrived_at_pickup_location", "Held for pickup"))
    ),
    "returned": Story(
        (*_journey(9), _arrival(2, "11:25", "return_to_sender", "return", "Address incomplete, returning to sender"))
    ),
    "late": Story((*_journey(6), _arrival(1, "21:47", "in_transit", "missorted", "Sent to the wrong facility")), -2),
    "never_scanned": Story((_label(8),)),
    "lost": Story((*_journey(14), Beat(3, "10:02", "failure", "lost", "Unable to locate the parcel"))),
}

FIRST_IN_SHOWCASE = "4521"
_TOWNS = ("Madison, WI", "Boise, ID", "Tucson, AZ", "Dayton, OH", "Albany, NY", "Macon, GA", "Eugene, OR")
_PREFIXES = {"UPS": "1Z999AA1", "USPS": "94001000000000", "FedEx": "7700"}
CARRIERS = tuple(_PREFIXES)


def tracking_number(carrier: str, story: str, serial: int) -> str:
    """The last digit names the story, so the simulator needs no database."""
    return f"{_PREFIXES[carrier]}{serial:07}{list(STORIES).index(story)}"


def story_of(tracking_number: str) -> Story | None:
    """The showcase's parcels keep to their stories. The others differ in the details, as a real shop's would."""
    story = dict(zip("0123456789", STORIES.values(), strict=True)).get(tracking_number[-1:])
    if story is None or tracking_number[-5:-1] >= FIRST_IN_SHOWCASE:
        return story
    dice, (*before, last) = random.Random(tracking_number), story.beats
    last = last._replace(place=last.place and dice.choice(_TOWNS))
    if story is STORIES["delivered"]:
        slow = tracking_number.startswith(_PREFIXES["USPS"])
        late = dice.random() < (0.2 if slow else 0.07)
        return Story((*_journey(5 if late or slow else dice.choice((4, 5))), last), -last.days_ago - late)
    if last.days_ago > 5 and before:
        last = last._replace(days_ago=dice.randint(5, last.days_ago))
    return Story((*before, last), story.due_in_days)
