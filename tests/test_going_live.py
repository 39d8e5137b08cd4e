"""From the demo to a real shop, and saving its settings."""

import pytest

from support_tools.demo import shop as demo
from support_tools.staff import going_live, profile
from support_tools.store import documents


def states(shop):
    return {step.name: step.state for step in shop.wait(going_live.steps, shop.desk.setup)}


def test_only_the_owners_own_edits_are_offered_to_the_real_shop(open_shop):
    trial = open_shop(demo=True, mail=False)
    assert going_live.demo_edits(trial.settings) == {}
    assert (states(trial)["name"], states(trial)["mail"]) == ("to_do", "to_do")
    trial.set(name="Kites", policies=demo.profile().policies + "\n## Wind\nNot included.")
    assert (states(trial)["name"], states(trial)["policies"]) == ("ready", "ready")

    real = open_shop()
    assert real.read(going_live.needs_settings) and states(real)["name"] == "to_do"
    assert going_live.demo_edits(real.settings) == {"name": "Kites", "policies": "## Wind\nNot included."}


def test_a_step_is_done_only_when_its_service_answers(open_shop):
    shop = open_shop(widget_origins="https://shop.example")
    shop.carrier.always("401")
    shop.set(name="Kites")
    assert states(shop) == {
        "name": "done",
        "policies": "to_do",
        "orders": "problem",
        "tracking": "problem",
        "mail": "done",
        "widget": "done",
    }


def test_an_older_page_cannot_wipe_newer_settings(database):
    with database.writing() as db:
        drawn = documents.profile(db)
        first, second = (drawn.model_copy(update=edit) for edit in ({"name": "Kites"}, {"greeting": "Ahoy"}))
        for _ in range(2):  # A double click.
            profile.save(db, first, based_on=drawn)
        with pytest.raises(profile.ChangedMeanwhile) as newer:
            profile.save(db, second, based_on=drawn)
        assert documents.profile(db) == newer.value.current == first
        assert profile.merged(dict(second), drawn, first) == dict(first) | {"greeting": "Ahoy"}
