"""A mail's words, without its markup or the mail that it quotes."""

import re

from bs4 import BeautifulSoup
from mailparser_reply import EmailReplyParser  # type: ignore[import-untyped]

_LANGUAGES = ["en", "es", "fr", "de", "it", "nl"]
"""Of a mail program's line "On Monday, … wrote:"."""
_BLOCKS = ["p", "div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "pre"]


def from_html(html: str) -> str:
    """As a mail program writes plain text: a link's address follows it, and each quoted line begins with ">"."""
    page = BeautifulSoup(html, "html.parser")
    for unseen in page(["script", "style", "title"]):
        unseen.decompose()
    for text in list(page.strings):
        text.replace_with(re.sub(r"\s+", " ", text))
    for link in page.select('a[href^="http"]'):
        if link.get_text().strip() != link["href"]:
            link.append(f" ({link['href']})")
    for cell in page(["td", "th"]):
        cell.append(" ")
    for line_break in page("br"):
        line_break.insert_before("\n")
    for block in page(_BLOCKS):
        block.insert(0, "\0")
        block.append("\0")
    for quote in reversed(page("blockquote")):
        quote.replace_with("\0" + "".join(f"> {line}\n" for line in _laid_out(quote.get_text()).splitlines()))
    return _laid_out(page.get_text())


def _laid_out(text: str) -> str:
    """A NUL stands at each edge of a block, and edges that meet are one line break."""
    text = re.sub(r"\n? *\0[\0 ]*", "\n", text)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in text.split("\n"))).strip()


def without_quotes(text: str, our_address: str) -> str:
    """Answers between and below quoted lines are kept. So is all of a mail that seems to be only a quote."""
    kept: list[str] = []
    names_us = re.compile(rf"<{re.escape(our_address)}>.*:$")  # The line before a quote, in any language.
    for part in EmailReplyParser(languages=_LANGUAGES).read(text).replies:
        is_marked = part.full_body.startswith(">")
        if not is_marked and our_address in part.headers.lower() and not part.headers.startswith(">"):
            break  # As Outlook quotes: unmarked, and to the end.
        lines = (part.full_body if is_marked else part.content).splitlines()
        kept += (line for line in lines if not (line.startswith(">") or names_us.search(line)))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).rstrip("\n_").strip() or text
