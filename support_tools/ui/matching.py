"""Matching a file's columns and statuses, beside its first rows."""

import re
from collections.abc import Sequence
from typing import Any, get_args

import streamlit as st

from support_tools.domain.orders import OrderStatus
from support_tools.orders.files.questions import FIELDS, Answers, Field, Layout, Question
from support_tools.staff.uploads import Upload
from support_tools.ui.html import draw

NO_COLUMN = "(none)"
FIELD_NAMES: dict[Field, str] = {field: field.replace("_", " ").capitalize() for field in FIELDS} | {
    "placed_at": "Order date",
    "total": "Order total",
    "refunded": "Amount refunded",
    "shipped_at": "Shipped (date, or yes and no)",
    "cancelled_at": "Cancelled (date, or yes and no)",
    "confirmation": "Confirmation number",
}
STATUS_NAMES = {status: status.replace("_", " ").capitalize() for status in get_args(OrderStatus)}
STATUS_NAMES["processing"] = "Not shipped yet"
OPTIONS = {
    "dates": {"day-first": "Day first (31/12)", "month-first": "Month first (12/31)"},
    "holds": {"orders": "Whole orders", "shipments": "Only shipments"},
    "status": STATUS_NAMES,
}


def ask(upload: Upload, layout: Layout, questions: Sequence[Question]) -> None:
    """Ask only what is still open."""
    with st.form(f"questions {id(upload)} {upload.answers}", border=False):
        asking, rows = st.columns([2, 3], gap="medium")
        with asking:
            given = [(question, _pick(layout, question, None)) for question in questions]
            submitted = st.form_submit_button("Continue", type="primary")
        draw("orders.first_rows", layout, into=rows)
    if submitted:
        upload.answer(_answers(given))
        st.rerun()


def review(upload: Upload, layout: Layout) -> None:
    """Show everything that was recognised or answered, so that the owner can correct it."""
    now: list[tuple[Question, str | None]] = [
        *(
            (Question("column", name, field), layout.columns.get(field, NO_COLUMN))
            for field, name in FIELD_NAMES.items()
        ),
        (Question("holds", "The file lists"), layout.holds),
        (Question("dates", "Dates such as 03/12"), layout.answers.dates),
        *((Question("status", f'Status "{name}"', name), status) for name, status in layout.answers.statuses.items()),
    ]
    with st.expander("Change how the file is read"), st.form(f"review {id(upload)} {upload.answers}", border=False):
        draw("orders.first_rows", layout)
        changed = []
        with st.container(horizontal=True):
            for question, before in now:
                with st.container(width=210):
                    if (chosen := _pick(layout, question, before)) != before:
                        changed.append((question, chosen))
        if st.form_submit_button("Read it again"):
            upload.answer(_answers(changed))
            st.rerun()


def _pick(layout: Layout, question: Question, before: str | None) -> str | None:
    names = OPTIONS.get(question.about) or {title: title for title in (*filter(None, layout.header), NO_COLUMN)}
    # A label is Markdown, so a question that quotes the file stands above its box as plain text.
    quotes_file = question.about in ("status", "dates")
    with st.container(gap="xxsmall"):
        if quotes_file:
            draw("orders.label", question.text)
        return st.selectbox(
            re.sub(r"[^\w ?,]", "", question.text) if quotes_file else question.text,
            names,
            index=list(names).index(before) if before in names else None,
            format_func=names.__getitem__,
            placeholder="Choose",
            label_visibility="collapsed" if quotes_file else "visible",
            key=f"{question} {before} {layout.answers} {layout.header}",
        )


def _answers(given: Sequence[tuple[Question, str | None]]) -> Answers:
    answers: dict[str, Any] = {"columns": {}, "statuses": {}}
    for question, chosen in given:
        if chosen and question.about == "column":
            answers["columns"][question.subject] = "" if chosen == NO_COLUMN else chosen
        elif chosen and question.about == "status":
            answers["statuses"][question.subject] = chosen
        elif chosen:
            answers[question.about] = chosen
    return Answers(**answers)
