"""Rules about what a draft says: statuses, actions, failures, and anything else that it asserts."""

import math
import re
from collections.abc import Iterator

from support_tools.agent.check.clauses import Clause, clauses, sentences
from support_tools.agent.check.facts import Facts, Subject
from support_tools.agent.check.vocabulary import WORD, Claim, all_claims, cue, listed, stem, stems


def objections(text: str, facts: Facts) -> Iterator[str]:
    allowed = [listed("plain"), stems(facts.general), frozenset() if facts.failed else facts.words]
    admitted = False
    for clause in clauses(text, facts):
        admitted = admitted or (bool(facts.failed) and _admits(clause))
        if not facts.can_mail and any(_offers(clause, match) for match in cue("mail").finditer(clause.text)):
            yield "It offers an email, and this shop can't send mail."
        if clause.ours:
            continue
        read = {at for marker in cue("open").finditer(clause.text) for at in range(*marker.span())}
        for claim in all_claims():
            for match in claim.pattern.finditer(clause.text):
                read.update(range(*match.span()))
                if reason := _doubt(claim, match, clause, facts):
                    yield reason
        if _unreadable(clause, read, allowed, facts):
            yield f'It asserts "{clause.text[:80]}", which nothing in the evidence supports.'
    if facts.failed and not admitted:
        yield "It doesn't tell the shopper that a tool failed."
    if facts.unmatched and not facts.failed and _stalls(text):
        yield "It asks the shopper to wait, when the look-up ran and nothing matched."


def objections_abroad(text: str, facts: Facts) -> Iterator[str]:
    """Outside English we read only a plain statement, and hold it against every parcel that it could mean."""
    known = facts.events.union(*(subject.recorded | subject.tracked for subject in facts.subjects))
    for sentence in sentences(text):
        if sentence.endswith("?"):
            continue
        for part in re.split(r"[,;:—–]", sentence):
            stated = cue("open_abroad").split(part, maxsplit=1)[0]
            for claim in all_claims():
                if known.isdisjoint(claim.needs) and claim.pattern_abroad.search(stated):
                    yield f"It says {claim.means}, which the evidence doesn't support."


def _stalls(text: str) -> bool:
    plain = "\n".join(sentences(text))
    return bool(cue("for_now").search(plain)) and not cue("no_match").search(plain)


def _admits(clause: Clause) -> bool:
    return any(
        clause.mood(match.start()) == "asserted" or name == "unable"
        for name in ("outage", "unable")
        for match in cue(name).finditer(clause.text)
        if not cue("supposing").search(clause.text, max(0, match.start() - 60), match.start())
    )


def _offers(clause: Clause, match: re.Match[str]) -> bool:
    return clause.mood(match.start()) != "denied" and not cue("unable_to").search(
        clause.text, max(0, match.start() - 60), match.start()
    )


def _doubt(claim: Claim, match: re.Match[str], clause: Clause, facts: Facts) -> str | None:
    """Why this use of a claim isn't supported, if it isn't."""
    mood, lead = clause.mood(match.start()), clause.text[max(0, match.start() - 100) : match.start()]
    if mood == "open" or facts.events.intersection(claim.needs) or _tells_policy(match[0], clause, facts):
        return None
    if claim.kind == "status":
        echoed = cue("sympathy").search(lead) and claim.pattern.search(facts.said.lower())
        return None if mood == "offered" or echoed else _doubt_status(claim, mood == "denied", clause)
    if claim.kind == "quote" and stems(match[match.lastindex or 0]) - listed("grammar") <= facts.shop_words:
        return None
    if (mood == "denied" and claim.kind != "rule") or (mood == "offered" and claim.kind == "event"):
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
    if enough(holds(subject, clause.dated) for subject in clause.subjects):
        return None
    if enough(holds(subject, True) for subject in clause.subjects):
        return "It tells an old scan as the present state."
    return f"It {'denies' if denied else 'says'} {claim.means}, which the evidence doesn't support."


def _tells_policy(phrase: str, clause: Clause, facts: Facts) -> bool:
    """A rule of the shop's in general terms, as against something that happened to this order."""
    if not facts.policy or cue("particular").search(clause.text):
        return False
    phrase = cue("refund").sub("refund", phrase)
    return any(word[:5] in facts.policy.lower() for word in WORD.findall(phrase) if len(word) > 3)


def _unreadable(clause: Clause, read: set[int], allowed: list[frozenset[str]], facts: Facts) -> bool:
    """Lies have more idioms than any list holds, so an assertion has to be made of words that we know to be safe."""
    text = cue("courtesy").split(clause.text, maxsplit=1)[0]
    safe = [*allowed, *(subject.words for subject in clause.subjects)]
    risky: frozenset[str] = frozenset()
    if all(subject.known and (clause.dated or not subject.stale) for subject in clause.subjects):
        safe.append(listed("travel"))
    elif cue("goods").match(text) and "code_sent" not in facts.events:
        risky = listed("motion")
    moods = [
        clause.mood(word.end())
        for word in WORD.finditer(text)
        if word.start() not in read and (stem(word[0]) in risky or not any(stem(word[0]) in words for words in safe))
    ]
    strange = moods.count("asserted") + (0 if cue("speaker").search(text) else moods.count("denied") / 2)
    return strange > 0 and strange >= _tolerance(text, facts)


def _tolerance(text: str, facts: Facts) -> float:
    """How many unknown words sink a clause. One in a denial counts half."""
    pointed = cue("goods").match(text) or cue("pointed").match(text)
    if facts.failed:
        if cue("outage").search(text) or cue("unable").search(text):
            return 3
        if cue("tool").match(text) and not cue("mentions_goods").search(text):
            return 3
        return 0.5 if cue("goods").match(text) else 1 if pointed or cue("third_party").match(text) else 2
    if facts.policy and not cue("particular").search(text):
        return math.inf
    if facts.events & {"order", "order_list", "no_match", "ticket"}:
        return 1 if pointed else 2
    return 2 if cue("goods").match(text) else math.inf
