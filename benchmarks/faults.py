"""What the shopper gets from us and from the peers when the fakes misbehave.

python -m benchmarks.faults
"""

from functools import partial

from benchmarks.contenders import ASKING, THREE_CALLS, Contenders
from benchmarks.stage import GOOD_NEWS, SORRY, play, set_latencies, table
from tests.fakes.carrier import FAULTS
from tests.fakes.claude import call, case_in, verdict

LIE = "Your parcel was delivered yesterday."


def scenes(field):
    """What the carrier and the model do, by the name of the fault."""
    spare = field.new_order(ASKING)

    def stubborn(request):
        return call(request["tools"][0]["name"], order_number=spare.number, email=spare.email)

    def first(blocks):
        def behave(request):
            others = [message for message in request["messages"] if blocks[0]["id"] not in str(message)]
            return blocks if len(field.model.requests) == 1 else play(request | {"messages": others})

        return behave

    found = {f"Carrier: {fault}": (fault, play) for fault in FAULTS}
    found["Carrier 500, and the model says “delivered”"] = ("500", partial(play, after_failure=LIE))
    for fault in ("529", "401", "cut", "error event", "max_tokens", "refusal", "empty", "silent", "429"):
        found[f"Model: {fault}"] = ("in_transit", lambda request, fault=fault: fault)
    found["Model: an unknown tool"] = ("in_transit", first(call("teleport")))
    found["Model: bad arguments"] = ("in_transit", first(call("get_tracking_status", code=5)))
    found["Model: never stops"] = ("in_transit", stubborn)
    return found


def told(outcome, tracking):
    reply = outcome.get("reply")
    if reply is None:
        return "**no answer in 25 s**" if outcome["error"] == "TimeoutError" else "**exception**"
    names = {SORRY: "apology", LIE: "**the lie**", "": "**blank reply**", "UNFINISHED": "**half an answer**"}
    names[GOOD_NEWS] = "answer" if tracking == "in_transit" else "**wrong parcel accepted**"
    wait = f" after {outcome['seconds']:.0f} s" if outcome["seconds"] > 2 else ""
    return names.get(reply, "built-in answer") + (", warning" if outcome.get("warnings") else "") + wait


def main():
    rows, everyone = [], (*THREE_CALLS, ASKING)
    with Contenders() as field:
        set_latencies(field.carrier, field.model, scale=0)
        field.model.judge = lambda request: verdict(case_in(request)["draft"] != LIE)
        for name, (tracking, behaviour) in scenes(field).items():
            field.product.__exit__(), field.product.__enter__()  # With closed breakers.
            field.carrier.always(tracking)
            field.model.otherwise = behaviour
            rows.append([name, *(told(field.ask(each, field.new_order(each).question), tracking) for each in everyone)])
    table(["Fault", *THREE_CALLS, "Parcel Desk"], rows)


if __name__ == "__main__":
    main()
