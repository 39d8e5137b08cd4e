"""The reply check. `check` is the part that code does, and `judge` the part that takes a model."""

from itertools import chain

from support_tools.agent.check import dates, literals
from support_tools.agent.check.known import Known
from support_tools.domain.evidence import Evidence

__all__ = ["check"]


def check(draft: str, evidence: Evidence) -> str | None:
    """What is certainly wrong with the draft, in one sentence. None means that it may go on to the judge."""
    known = Known(evidence)
    for kind, literal in chain(literals.unknown(draft, known), dates.unknown(draft, known)):
        return f'It gives the {kind} "{literal[:80]}", which is not in the evidence.'
    return None
