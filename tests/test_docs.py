"""The manual's examples run, and its lists are whole."""

import re

from support_tools.cli import main
from support_tools.paths import ROOT
from support_tools.settings import Settings
from support_tools.tools import TOOLS
from tests.fakes.claude import blocks, call, say


def test_the_example_tool_works(claude_shop, monkeypatch):
    example = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.DOTALL)[1], example)
    monkeypatch.setattr("support_tools.agent.turn.TOOLS", (*TOOLS, example["reply_time"]))
    claude_shop.set(reply_time="within 3 hours")
    claude_shop.claude.script = [call("reply_time"), say("Our team replies within 3 hours.")]
    turn = claude_shop.shopper().say("How quickly do you answer?")
    assert "within 3 hours" in blocks(claude_shop.claude.requests[-1], "tool_result")[0]["content"]
    assert (turn.responder, turn.warnings) == ("claude", [])


def test_every_setting_and_command_is_in_the_manual():
    manual = (ROOT / "docs/running.md").read_text()
    assert [name for name in Settings.model_fields if f"{name.upper()}`" not in manual] == []
    assert [name for name in main.commands if f"`{name}" not in manual] == []


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
