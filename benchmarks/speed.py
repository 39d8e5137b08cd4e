"""Our whole product beside its peers, against the same fakes: the wait for a reply and for a card, and CPU.

make bench
"""

import statistics

from benchmarks.contenders import ASKING, AT_HAND, PEERS, THREE_CALLS, WITH_JUDGE, Contenders
from benchmarks.stage import GOOD_NEWS, MODEL_SECONDS, cpu_seconds, ms, play, set_latencies, table
from tests.fakes.claude import say

OURS = (AT_HAND, ASKING)
OUR_ROUNDS, PEER_ROUNDS, WARM_UP, CPU_ROUNDS = 7, 3, 10, 150


def answered(field, contender, order):
    outcome = field.ask(contender, order.question)
    assert outcome.get("reply") == GOOD_NEWS, (contender, outcome, field.model.refused)
    return outcome


def medians(field, contender, parcels=1):
    rounds = OUR_ROUNDS if contender in OURS else PEER_ROUNDS
    runs = [answered(field, contender, field.new_order(contender, parcels)) for _ in range(rounds)]
    return {what: statistics.median(run.get(what, 0) for run in runs) for what in ("seconds", "card", "calls")}


def cpu_a_turn(field, contender):
    """It warms the contender up as well. Pushes come first, and are not counted."""
    for _ in range(WARM_UP):
        answered(field, contender, field.new_order(contender))
    asked_about = [field.new_order(contender) for _ in range(CPU_ROUNDS)]
    before = cpu_seconds(field.product)
    theirs = sum(answered(field, contender, order).get("cpu", 0) for order in asked_about)
    return (theirs or cpu_seconds(field.product) - before) / CPU_ROUNDS


def race(field):
    everyone = (*OURS, *PEERS)
    set_latencies(field.carrier, field.model, scale=0)
    cpu = {each: cpu_a_turn(field, each) for each in everyone}
    set_latencies(field.carrier, field.model)
    one, three = ({each: medians(field, each, parcels) for each in everyone} for parcels in (1, 3))
    rows = [
        [c, ms([one[c]["seconds"]]), ms([three[c]["seconds"]]), str(one[c]["calls"]), f"{cpu[c] * 1000:.1f} ms"]
        for c in everyone
    ]
    field.model.judge_latency = MODEL_SECONDS
    slow_judge = {each: medians(field, each) for each in (*OURS, WITH_JUDGE[0])}
    set_latencies(field.carrier, field.model)
    table(["", "Reply, one parcel", "Reply, three parcels", "Calls of the model that talks", "CPU a turn"], rows)

    def sooner(label, ours, peers, what="seconds"):
        def cell(run):
            best = min(run[peer]["seconds"] for peer in peers)
            return f"{best / run[ours][what]:.{2 if what == 'seconds' else 1}f}x"

        return [label, *(cell(run) + (f" ({ms([run[ours][what]])})" if what == "card" else "") for run in (one, three))]

    table(
        ["Sooner than the fastest three-call peer", "One parcel", "Three parcels"],
        [
            sooner("Reply with scans at hand, against no check", AT_HAND, THREE_CALLS),
            sooner("Reply when asking the carrier, against no check", ASKING, THREE_CALLS),
            sooner("Reply with scans at hand, against the same judge", AT_HAND, WITH_JUDGE),
            sooner("Reply when asking the carrier, against the same judge", ASKING, WITH_JUDGE),
            sooner("Card with scans at hand, against a reply with no check", AT_HAND, THREE_CALLS, "card"),
            sooner("Card when asking the carrier, against a reply with no check", ASKING, THREE_CALLS, "card"),
        ],
    )
    headings = ["", "Scans at hand", "Asking the carrier", WITH_JUDGE[0]]
    table(headings, [["Reply with the judge at 600 ms", *(ms([run["seconds"]]) for run in slow_judge.values())]])


def other_questions(field):
    order = field.new_order(ASKING)
    conversation = field.ask(ASKING, f"Where is order {order.number}?")["conversation"]
    second = field.ask(ASKING, order.email, conversation)
    assert second["reply"] == GOOD_NEWS, second

    def from_the_prompt(request):
        """A model that has the policies in its prompt has no need of a tool."""
        return say("Our team can tell you.") if "## " in str(request["system"]) else play(request)

    field.model.otherwise = from_the_prompt
    policy = field.ask(ASKING, "How long do I have to return something?")
    assert policy["reply"] == "Our team can tell you.", policy
    print(f"Calls of the model that talks: {second['calls']} for an email in a second message, ", end="")
    print(f"{policy['calls']} for a policy question.")


if __name__ == "__main__":
    with Contenders() as contenders:
        race(contenders)
        other_questions(contenders)
