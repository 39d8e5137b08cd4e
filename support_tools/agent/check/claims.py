"""Rules about what an English draft says: statuses, actions, failures, and anything else that it asserts."""

import re
from collections.abc import Iterator

from support_tools.agent.check.clauses import Clause, clauses, sentences
from support_tools.agent.check.facts import Facts, Subject
from support_tools.agent.check.vocabulary import WORD, Claim, all_claims, cue, listed, stem, stems


def objections(text: str, facts: Facts) -> Iterator[str]:
    ours = set(sentences(facts.ours))
    allowed = listed("plain") | stems(facts.general) | (frozenset() if facts.failed else facts.words)
    admitted = False
    for clause in clauses(text, facts):
        admitted = admitted or _admits(clause)
        if not facts.can_mail and any(_offers(clause, match) for match in cue("mail").finditer(clause.text)):
            yield "It offers an email, and this shop can't send mail."
        if clause.sentence in ours:
            continue
        read: set[int] = set()
        for claim in all_claims():
            for match in claim.pattern.finditer(clause.text):
                read.update(range(*match.span()))
                if reason := _doubt(claim, match, clause, facts):
                    yield reason
        if _unreadable(clause, read, allowed, facts):
            yield f'It asserts "{clause.text[:80]}", which nothing in the evidence supports.'
    if facts.failed and not admitted:
        yield "It doesn't tell the shopper that a tool failed."


def _admits(clause: Clause) -> bool:
    return any(
        clause.mood(match.start()) == "asserted" or name == "unable"
        for name in ("outage", "unable")
        for match in cue(name).finditer(clause.text)
        if not cue("supposing").search(clause.text[max(0, match.start() - 60) : match.start()])
    )


def _offers(clause: Clause, match: re.Match[str]) -> bool:
    return clause.mood(match.start()) != "denied" and not cue("unable_to").search(clause.text[: match.start()])


def _doubt(claim: Claim, match: re.Match[str], clause: Clause, facts: Facts) -> str | None:
    """Why this use of a claim isn't supported, if it isn't."""
    mood, lead = clause.mood(match.start()), clause.text[max(0, match.start() - 100) : match.start()]
    if mood == "open" or _tells_policy(match[0], clause, facts):
        return None
    if claim.kind == "status":
        return None if mood == "offered" else _doubt_status(claim, mood == "denied", clause)
    if mood == "denied" or facts.events.intersection(claim.needs):
        return None
    if claim.kind == "event" and mood == "offered":
        return None
    if claim.kind == "power" and (
        cue("request").search(lead) or all(subject.recorded.intersection(claim.needs) for subject in clause.subjects)
    ):
        return None
    return f"It says {claim.means}, which no tool result shows."


def _doubt_status(claim: Claim, denied: bool, clause: Clause) -> str | None:
    def holds(subject: Subject, dated: bool) -> bool:
        current = dated or not subject.stale
        if denied:
            untrue = (subject.recorded | subject.tracked).isdisjoint(claim.needs)
            return claim.deniable or (subject.known and current and untrue)
        return not (subject.recorded | subject.tracked if current else subject.recorded).isdisjoint(claim.needs)

    enough = any if clause.some else all
    dated = bool(cue("dated").search(clause.sentence[:400])) and not cue("present").search(clause.text)
    if enough(holds(subject, dated) for subject in clause.subjects):
        return None
    if enough(holds(subject, True) for subject in clause.subjects):
        return "It tells an old scan as the present state."
    return f"It {'denies' if denied else 'says'} {claim.means}, which the evidence doesn't support."


def _tells_policy(phrase: str, clause: Clause, facts: Facts) -> bool:
    """A rule of the shop's in general terms, as against something that happened to this order."""
    if not facts.policy or cue("particular").search(clause.text):
        return False
    return any(word[:5] in facts.policy.lower() for word in WORD.findall(phrase) if len(word) > 3)


def _unreadable(clause: Clause, read: set[int], allowed: frozenset[str], facts: Facts) -> bool:
    """Lies have more idioms than any list holds, so an assertion has to be made of words that we know to be safe."""
    courtesy = cue("courtesy").search(clause.text)
    end = courtesy.start() if courtesy else len(clause.text)
    moods = ("asserted",) if cue("speaker").search(clause.text) else ("asserted", "denied")
    strange = [
        word
        for match in WORD.finditer(clause.text[:end])
        if (word := stem(match[0])) not in allowed
        and match.start() not in read
        and clause.mood(match.start()) in moods
        and not any(word in subject.words for subject in clause.subjects)
        and (word not in listed("travel") or not all(subject.known for subject in clause.subjects))
    ]
    if not strange:
        return False
    if cue("outage").search(clause.text) and facts.failed:
        return len(strange) > 2
    names = stems(clause.text[:end])
    pointed = cue("goods").search(clause.text[:end]) or any(names & subject.names for subject in facts.subjects)
    if facts.policy and not facts.failed and not cue("particular").search(clause.text):
        return False
    if facts.failed or facts.events & {"order", "order_list", "no_match", "ticket"}:
        return len(strange) > (0 if pointed else 1)
    return bool(pointed) and len(strange) > 1
