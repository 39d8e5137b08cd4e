"""Health says OK only of what works."""

from support_tools.staff.health import doctor
from tests.fakes.claude import say


def states(shop):
    findings = shop.wait(doctor.examine, shop.desk.setup)
    assert all(finding.next_step for finding in findings if finding.state == "problem")
    return {finding.part: finding.state for finding in findings}


def test_each_fault_shows_in_its_own_row_and_clears_with_its_cause(claude_shop):
    shop, parts = claude_shop, ("Database", "Model", "Carrier", "Mail")
    assert [states(shop)[part] for part in parts] == ["ok"] * 4
    shop.carrier.always("401"), shop.claude.always("web page"), shop.mail.stop()
    found = states(shop)
    assert [found[part] for part in parts] == ["ok", "problem", "problem", "problem"]
    shop.carrier.always("in_transit"), shop.claude.always(say("Hello")), shop.mail.start()
    found = states(shop)
    assert [found[part] for part in parts] == ["ok"] * 4


def test_a_check_that_breaks_leaves_the_other_rows(shop, monkeypatch):
    async def broken(setup):
        raise ValueError

    monkeypatch.setattr(doctor, "CHECKS", (broken, *doctor.CHECKS))
    found = states(shop)
    assert (found["Health"], found["Mail"], found["Widget"]) == ("problem", "ok", "off")
