"""The inbox. The actions on a ticket are named here, and `triage`, `cases` and `saved_replies` are what pages read."""

from support_tools.staff.inbox.actions import (
    LONGEST_REPLY,
    PLACEHOLDERS,
    Act,
    AlreadyDone,
    Stopped,
    ThreadChanged,
    assign,
    close,
    hand_back,
    note,
    reopen,
    reply,
    take_over,
)
from support_tools.staff.inbox.opening import open_about_order, step_in

__all__ = [
    "LONGEST_REPLY",
    "PLACEHOLDERS",
    "Act",
    "AlreadyDone",
    "Stopped",
    "ThreadChanged",
    "assign",
    "close",
    "hand_back",
    "note",
    "open_about_order",
    "reopen",
    "reply",
    "step_in",
    "take_over",
]  # fmt: skip
