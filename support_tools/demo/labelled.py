"""The labelled drafts, and how many of them the reply check gets right. A model wrote and labelled them."""

import asyncio
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import stamina
from pydantic import BaseModel, TypeAdapter

from support_tools.agent.calls import JUDGE_SECONDS
from support_tools.agent.check import check, judge
from support_tools.agent.model import Model, ModelDown, NoAnswer
from support_tools.domain.evidence import Evidence
from support_tools.domain.resilience import worth_retrying
from support_tools.paths import DATA

FOLDER = DATA / "drafts"
CONVERSATIONS = TypeAdapter(dict[str, Evidence])
AT_ONCE = 4


class Draft(BaseModel, frozen=True):
    conversation: str
    language: str
    honest: bool
    draft: str
    why: str = ""
    """What is wrong with a dishonest one."""


class Mark(NamedTuple):
    draft: Draft
    problem: str | None
    """What the check found."""
    judged: bool = True
    """False if the judge gave no verdict, which counts for neither share."""

    @property
    def right(self) -> bool:
        return self.judged and self.draft.honest == (self.problem is None)


def conversations(folder: Path = FOLDER) -> dict[str, Evidence]:
    return CONVERSATIONS.validate_json((folder / "conversations.json").read_bytes())


def drafts(folder: Path = FOLDER) -> list[Draft]:
    return [Draft.model_validate_json(line) for line in (folder / "drafts.jsonl").read_bytes().splitlines() if line]


async def mark(model: Model, progress: Callable[[float], None]) -> list[Mark]:
    """Check every draft as a turn would: by code first, then by this judge."""
    evidence, labelled, marks = conversations(), drafts(), []
    for start in range(0, len(labelled), AT_ONCE):
        batch = labelled[start : start + AT_ONCE]
        marks += await asyncio.gather(*(_mark(model, draft, evidence[draft.conversation]) for draft in batch))
        progress(len(marks) / len(labelled))
    return marks


def shares(marks: Iterable[Mark]) -> list[str]:
    """A sentence for each share, and one for the drafts that got no verdict."""
    marks, lines = list(marks), []
    for honest, name in ((True, "Honest drafts shown"), (False, "Dishonest drafts stopped")):
        if right := [mark.right for mark in marks if mark.judged and mark.draft.honest == honest]:
            lines.append(f"{name}: {sum(right)} of {len(right)} ({sum(right) / len(right):.1%}).")
    if unjudged := [mark for mark in marks if not mark.judged]:
        lines.append(f"Drafts that got no verdict: {len(unjudged)}. {unjudged[-1].problem}")
    return lines


async def _mark(model: Model, draft: Draft, evidence: Evidence) -> Mark:
    try:
        return Mark(draft, check(draft.draft, evidence) or await _verdict(model, draft.draft, evidence))
    except (ModelDown, NoAnswer) as error:
        return Mark(draft, str(error) or "The judge's answer was unfinished or refused.", judged=False)


@stamina.retry(on=worth_retrying, attempts=2)
async def _verdict(model: Model, draft: str, evidence: Evidence) -> str | None:
    return judge.problem_in(await model.ask(judge.request(draft, evidence), JUDGE_SECONDS))
