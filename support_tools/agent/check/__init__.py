"""The reply check: holds a draft against the conversation's evidence before a shopper sees it."""

from itertools import chain

from support_tools.agent.check import claims, literals
from support_tools.agent.check.clauses import is_english, tidy
from support_tools.agent.check.facts import Facts
from support_tools.domain.evidence import Evidence

__all__ = ["check"]


def check(draft: str, evidence: Evidence) -> str | None:
    """None when the draft may be shown; otherwise the first objection to it, as one sentence for staff."""
    text, facts = tidy(draft), Facts(evidence)
    english = is_english(text, facts)
    if facts.failed and not english:
        return "A tool failed, and the check can't read this draft to see whether it says so."
    read = claims.objections if english else claims.objections_abroad
    return next(chain(literals.objections(text, facts, english), read(text, facts)), None)
