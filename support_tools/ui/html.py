"""All text reaches the page through these templates, which escape it.

Streamlit's Markdown would fetch remote images and turn prices into LaTeX, in labels and alerts too.
"""

from typing import Any

import streamlit as st
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from support_tools.domain import results, words

_claude_markdown = MarkdownIt("zero", {"breaks": True}).enable(["emphasis", "list", "newline", "escape"])
_templates = Environment(
    loader=PackageLoader("support_tools.ui"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals |= {"words": words, "TicketOpened": results.TicketOpened}
_templates.filters["emphasis_and_lists"] = lambda text: Markup(_claude_markdown.render(text))


def draw(macro: str, *args: Any, into: DeltaGenerator | None = None, **kwargs: Any) -> None:
    """`draw("chat.turn", turn)` draws the macro `turn` of templates/chat.html."""
    file, name = macro.split(".")
    (into or st).html(str(getattr(_templates.get_template(f"{file}.html").module, name)(*args, **kwargs)))
