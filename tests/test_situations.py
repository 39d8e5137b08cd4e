"""What the carrier's report means, and what is made of odd ones."""

from datetime import timedelta
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel, ParcelStatus, Situation
from support_tools.domain.shop import Profile
from support_tools.tracking.carriers import known
from support_tools.tracking.replies import TrackerReply
from support_tools.tracking.situations import BY_DETAIL, BY_STATUS, tracked
from tests.fakes.carrier import day, tracker

# Every status detail that EasyPost documents, by what it makes of a parcel in transit.
DETAILS = {
    "on_time": "arrived_at_destination arrived_at_facility departed_facility departed_origin_facility in_transit "
    "label_created received_at_destination_facility received_at_origin_facility status_update "
    "transferred_to_destination_carrier unknown",
    "delayed": "address_correction delayed delivery_exception missorted transit_exception weather_delay",
    "held": "awaiting_information held",
    "failed": "expired failure refused",
    "pickup": "arrived_at_pickup_location",
    "out_for_delivery": "out_for_delivery",
    "returning": "return",
    "cancelled": "cancelled",
    "damaged": "damaged",
    "lost": "lost",
}
MEANINGS = {detail: situation for situation, details in DETAILS.items() for detail in details.split()}


def parcel_from(reply, carrier=None, **options):
    tracking = TrackerReply(**reply).tracking(now())
    return tracked(Parcel(tracking_number="1", carrier=carrier), tracking, Profile(**options))


def scanned(status, *events, **fields):
    """Events are (when, status, message), in the carrier's order. A number stands for so many days from today."""
    details = [
        {"datetime": f"{day(at)}T10:00:00Z" if isinstance(at, int) else at, "status": its, "message": message}
        for at, its, message in events
    ]
    return tracker("1", status) | {"tracking_details": details} | fields


def test_no_status_or_detail_is_left_out():
    assert set(BY_STATUS) == set(get_args(ParcelStatus)) and set(words.SITUATIONS) == set(get_args(Situation))
    assert {detail: parcel_from(tracker("1", detail=detail)).situation for detail in BY_DETAIL} == MEANINGS


@given(
    st.sampled_from(get_args(ParcelStatus)),
    st.sampled_from([*MEANINGS, None, "a_new_detail"]),
    st.integers(-30, 0),
    st.none() | st.integers(-9, 9),
    st.text(max_size=30),
)
def test_every_report_gets_a_whole_sentence_whatever_the_carrier_writes(status, detail, last, due, message):
    plain, worded = (
        parcel_from(tracker("1", status, detail=detail, scanned=last, due=due, message=each)) for each in ("", message)
    )
    assert (plain.situation, plain.explanation) == (worded.situation, worded.explanation)
    assert plain.explanation[0].isupper() and plain.explanation.endswith(".")
    assert "{" not in plain.explanation + plain.next_step and " ." not in plain.explanation
    assert (plain.situation == "delivered") == (status == "delivered" and detail != "return")


ATTEMPTED = {"carrier_detail": {"initial_delivery_attempt": f"{day(-1)}T08:30:00Z"}}
TURNED_BACK = (-3, "return_to_sender", "Address unknown")


@pytest.mark.parametrize(
    ("reply", "situation", "has_estimate"),
    [
        (tracker("1", due=0), "on_time", True),
        (tracker("1", due=None), "in_transit", False),
        (tracker("1", due=-1), "late", True),
        (tracker("1", scanned=-5), "stuck", True),
        (tracker("1", message="Delivery will be attempted tomorrow"), "on_time", True),
        (tracker("1", "pre_transit", message="Pickup attempted"), "label_only", True),
        (tracker("1", "pre_transit", detail="awaiting_information"), "label_only", True),
        (tracker("1", "pre_transit", scanned=-6), "never_scanned", False),
        (tracker("1", "out_for_delivery", due=0), "out_for_delivery", True),
        (tracker("1", "delivered", scanned=-30), "delivered", False),
        (tracker("1", detail="delivery_exception") | ATTEMPTED, "missed_delivery", False),
        (tracker("1", "failure") | ATTEMPTED, "missed_delivery", False),
        (tracker("1", scanned=0) | ATTEMPTED, "on_time", True),
        (tracker("1", "failure", detail="refused") | ATTEMPTED, "failed", False),
        (tracker("1", "available_for_pickup", detail="held", scanned=-9), "pickup", False),
        (tracker("1", "available_for_pickup", detail="expired"), "failed", False),
        (tracker("1", "failure"), "failed", False),
        (tracker("1", "failure", detail="lost"), "lost", False),
        (tracker("1", "failure", detail="weather_delay"), "delayed", True),
        (tracker("1", "return_to_sender"), "returning", False),
        (scanned("out_for_delivery", TURNED_BACK, (0, "out_for_delivery", "On the van")), "returning", False),
        (scanned("delivered", TURNED_BACK, (-1, "delivered", "Delivered")), "returned", False),
        (tracker("1", "unknown"), "no_information", False),
        (scanned("error", (-1, "in_transit", "Sorted")), "on_time", True),
        (scanned("error", (-20, "in_transit", "Sorted")), "stuck", True),
    ],
)
def test_situations(reply, situation, has_estimate):
    parcel = parcel_from(reply)
    assert (parcel.situation, parcel.estimated_delivery is not None) == (situation, has_estimate)


def test_staff_choose_when_a_parcel_is_stuck():
    assert parcel_from(tracker("1", scanned=-5), stuck_after_days=9).situation == "on_time"


def test_an_estimate_is_a_day_in_every_zone_and_the_carriers_own_comes_first():
    assert parcel_from(tracker("1"), time_zone="America/Los_Angeles").estimated_delivery == day(2)
    local = {"carrier_detail": {"est_delivery_date_local": str(day(3))}}
    assert parcel_from(tracker("1") | local).estimated_delivery == day(3)


@pytest.mark.parametrize("estimate", ["", "0001-01-01T00:00:00Z", "9999-12-31T00:00:00Z", "soon"])
def test_an_odd_estimate_is_none(estimate):
    assert parcel_from(tracker("1") | {"est_delivery_date": estimate}).situation == "in_transit"


ODD_TIMES = [None, "", "yesterday", "0001-01-01T00:00:00+05:00", "9999-12-31T23:59:59-05:00", f"{day(9)}T10:00:00Z"]


@given(st.permutations([-4, -3, -1, *ODD_TIMES]))
def test_scans_are_sorted_and_odd_ones_are_set_aside(times):
    reply = scanned("in_transit", *((at, "in_transit", f"at {at}") for at in times))
    reply["tracking_details"] += [None, "junk", dict.fromkeys(("datetime", "status", "message", "tracking_location"))]
    parcel = parcel_from(reply)
    assert [scan.message for scan in parcel.scans if scan.at] == ["at -1", "at -3", "at -4"]
    assert (parcel.situation, parcel.scans[0].message, len(parcel.scans)) == ("on_time", "at -1", len(times))


def test_a_delivery_is_the_last_scan_although_its_local_time_looks_earlier():
    events = (f"{day(-1)}T15:00:00Z", "out_for_delivery", "On the van"), (f"{day(-1)}T11:00:00Z", "delivered", "Porch")
    assert parcel_from(scanned("delivered", *events)).scans[0].message == "Porch"


@pytest.mark.parametrize(
    ("times", "told"),
    [
        ({"datetime": "2024-08-02T18:50:00Z"}, "Friday, August 2"),
        ({"datetime": "2024-08-02T14:50:00-04:00"}, "Friday, August 2 at 2:50 PM"),
        (
            {"datetime": "2024-08-03T02:50:00Z", "datetime_local": "2024-08-02T22:50:00-04:00"},
            "Friday, August 2 at 10:50 PM",
        ),
    ],
)
def test_a_clock_time_is_told_only_where_its_zone_is_known(times, told):
    parcel = parcel_from(tracker("1") | {"tracking_details": [times]})
    stored = Parcel.model_validate_json(parcel.model_dump_json())
    assert words.scan_time(stored.scans[0]) == told


def test_the_day_of_pickup_is_local_like_the_day_of_a_scan():
    evening = {"datetime": "2024-08-03T02:50:00Z", "datetime_local": "2024-08-02T19:50:00-07:00"}
    reply = tracker("1") | {"tracking_details": [evening | {"status": "in_transit"}]}
    tracking = TrackerReply(**reply).tracking(now())
    assert tracking.picked_up_on == tracking.scanned_on


def test_old_news_is_judged_as_of_its_own_day():
    tracking = TrackerReply(**tracker("1", scanned=-11, due=-8)).tracking(now() - timedelta(days=10))
    assert tracked(Parcel(tracking_number="1"), tracking, Profile(), stale=True).situation == "on_time"


@pytest.mark.parametrize(
    ("spelling", "easypost"),
    [
        ("UPS® Ground", "UPS"),
        ("UPSDAP", "UPS"),
        ("UPS Mail Innovations", "UPSMailInnovations"),
        ("United States Postal Service", "USPS"),
        ("stamps_com", "USPS"),
        ("Fed Ex Home", "FedEx"),
        ("dhl-express", "DHLExpress"),
        ("ontrac", "OnTrac"),
        ("Evri", "Evri"),
        ("Upstate Couriers", None),
    ],
)
def test_carriers_go_to_easypost_under_its_own_names(spelling, easypost):
    assert (known(spelling) and known(spelling).easypost) == easypost


@pytest.mark.parametrize(
    ("in_file", "reported", "page", "name", "link"),
    [
        (None, "FedExDefault", None, "FedEx", "https://www.fedex.com/fedextrack/?trknbr=1"),
        (None, "Sendle", "https://track.example/1", "Sendle", "https://track.example/1"),
        ("Bike courier", "Sendle", "javascript:alert(1)", "Bike courier", None),
    ],
)
def test_the_tracker_names_a_carrier_and_a_page_where_the_order_has_none(in_file, reported, page, name, link):
    parcel = parcel_from(tracker("1") | {"carrier": reported, "public_url": page}, in_file)
    assert (parcel.carrier, parcel.link) == (name, link)
