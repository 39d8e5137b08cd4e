"""The drill with Claude, the labelled drafts that it ships, and what staff see of a rejected draft."""

import asyncio
import re

from playwright.sync_api import expect

from support_tools.agent.check import check
from support_tools.demo import drill, labelled, scorecards
from support_tools.paths import ROOT
from support_tools.settings import Settings
from tests.browsing import click, log_in
from tests.fakes.claude import PROBLEM, FakeClaude, case_in, say, verdict
from tests.product import Product

EVIDENCE = labelled.conversations()
HONEST = [draft for draft in labelled.drafts() if draft.honest]
PAST_CODE = [draft.draft for draft in HONEST if not check(draft.draft, EVIDENCE[draft.conversation])]


def play(claude, folder, **settings):
    settings = Settings(
        _env_file=None, data_dir=folder, anthropic_api_key="key", anthropic_base_url=claude.url, **settings
    )
    return asyncio.run(scorecards.play(settings, claude=True, progress=lambda share: None))


def test_code_leaves_nearly_every_honest_draft_to_the_judge():
    assert len(PAST_CODE) >= 0.98 * len(HONEST) > 100


def test_the_drill_is_outside_the_cap_and_tells_how_the_judge_did(monkeypatch, tmp_path):
    monkeypatch.setattr(drill, "OUTAGES", {"healthy": {}})
    supported = {"Happy to help.", *PAST_CODE[2:]}

    def judge(request):
        draft = case_in(request)["draft"]
        return "refusal" if draft == PAST_CODE[0] else verdict(draft in supported)

    with FakeClaude() as claude:
        claude.judge = judge
        scorecard = play(claude, tmp_path, daily_spend_usd="0.001")
    assert {cell.transcript[0].responder for cell in scorecard.cells} == {"claude"}
    shown, stopped, unjudged = scorecard.shares
    assert f"shown: {len(PAST_CODE) - 2} of {len(HONEST) - 1} " in shown
    assert "(100.0%)" in stopped and "no verdict: 1." in unjudged


def test_a_drill_goes_on_when_its_page_is_left_and_its_scorecard_is_kept(demo, visit):
    page = log_in(visit(f"{demo.url}/admin-drill"))
    click(page, "Run the drill")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    scored = page.get_by_role("heading", name=f"of {drill.CELLS} right")
    expect(scored).to_be_visible(timeout=120_000)
    page.reload()
    expect(scored).to_be_visible()


def test_staff_see_a_rejected_draft_with_its_problem_and_its_rewrite(tmp_path, visit):
    with FakeClaude() as claude, Product(tmp_path, ANTHROPIC_API_KEY="key", ANTHROPIC_BASE_URL=claude.url) as product:
        claude.script, claude.verdicts = [say("It's <b>free</b>!"), say("I can't tell.")], [verdict(False)]
        product.say("Is the zebra wrapping free?")
        page = log_in(visit(f"{product.url}/admin-conversations"))
        page.get_by_role("textbox").first.fill("zebra")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Open", exact=True)).to_have_count(1)
        page.get_by_text("Open", exact=True).click()
        page.get_by_text("Draft rewritten").click()
        rejected, rewrite = page.locator(".pd-draft").all()
        expect(rejected).to_contain_text(f"stopped by the judge: {PROBLEM} It's <b>free</b>!")
        expect(rewrite).to_contain_text("I can't tell.")


def test_the_manuals_example_runs():
    example = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/reply-check.md").read_text(), re.DOTALL)[1], example)
    assert example["check"] is check
