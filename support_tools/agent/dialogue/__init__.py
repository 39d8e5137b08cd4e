"""The dialogue: one pure function that takes it and an event, and gives the next dialogue and what to do.

A turn is three kinds of event. `Heard` leads to look-ups, `Found` to whatever was agreed, and `Done` to the reply.
"""

from support_tools.agent.dialogue.acting import act
from support_tools.agent.dialogue.events import Call, Done, Event, Found, Heard, Plan, StaffSpoke
from support_tools.agent.dialogue.listening import listen
from support_tools.agent.dialogue.replying import reply
from support_tools.agent.dialogue.scene import Scene
from support_tools.domain.dialogue import Dialogue

__all__ = ["Call", "Done", "Event", "Found", "Heard", "Plan", "Scene", "StaffSpoke", "step"]


def step(dialogue: Dialogue, event: Event) -> tuple[Dialogue, Plan]:
    dialogue, plan = dialogue.model_copy(), Plan()
    dialogue.proposal = dialogue.proposal and dialogue.proposal.model_copy()
    match event:
        case Heard(scene):
            listen(dialogue, scene, plan)
        case Found(scene):
            act(dialogue, scene, plan)
        case Done(scene, by_claude):
            reply(dialogue, scene, plan, by_claude=by_claude)
        case StaffSpoke():  # The next yes answers them, and not us.
            dialogue.proposal, dialogue.questions, dialogue.asked = None, (), "staff"
    return dialogue, plan
