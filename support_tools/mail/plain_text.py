"""A mail's words, without its markup or the mail that it quotes."""

import re
from html.parser import HTMLParser

from mailparser_reply import EmailReplyParser  # type: ignore[import-untyped]

_LANGUAGES = ["en", "es", "fr", "de", "it", "nl"]
"""The languages in which a mail program's line "On Monday, … wrote:" is recognised."""
_BLOCKS = {"p", "div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote"}
_UNSEEN = {"script", "style", "title"}


class _Lines(HTMLParser):
    """Collects each line's pieces, with whether the line is quoted."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[bool, list[str]]] = [(False, [])]
        self._quotes, self._unseen, self._link = 0, False, ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._quotes += tag == "blockquote"
        self._unseen = tag in _UNSEEN
        if tag == "a":
            self._link = dict(attrs).get("href") or ""
        elif tag == "br":
            self.lines.append((self._quotes > 0, []))
        self._edge_of(tag)

    def handle_endtag(self, tag: str) -> None:
        self._quotes -= tag == "blockquote" and self._quotes > 0
        self._unseen = False
        if tag == "a":
            if self._link.startswith("http") and [self._link] != self.lines[-1][1][-1:]:
                self.handle_data(f" ({self._link})")
            self._link = ""
        self._edge_of(tag)

    def handle_data(self, data: str) -> None:
        pieces = self.lines[-1][1]
        if not self._unseen and (pieces or data.strip()):
            pieces.append(data)

    def _edge_of(self, tag: str) -> None:
        if tag in _BLOCKS:
            if not self.lines[-1][1]:
                self.lines.pop()
            self.lines.append((self._quotes > 0, []))
        elif tag in ("td", "th"):
            self.handle_data(" ")


def from_html(html: str) -> str:
    """Write HTML as plain text. A link's address follows it, and each quoted line begins with ">"."""
    page = _Lines()
    page.feed(html)
    page.close()
    return _tidy("\n".join("> " * quoted + " ".join("".join(pieces).split()) for quoted, pieces in page.lines))


def without_quotes(text: str, our_address: str) -> str:
    """Answers between and below quoted lines are kept. So is all of a mail that seems to be only a quote."""
    kept: list[str] = []
    names_us = re.compile(rf"<{re.escape(our_address)}>.*:$")  # The line before a quote, in any language.
    introductions = {line for line in re.findall(r"^(.*)\n+(?=>)", _tidy(text), re.MULTILINE) if names_us.search(line)}
    for part in EmailReplyParser(languages=_LANGUAGES).read(_tidy(text)).replies:
        is_marked = part.full_body.startswith(">")
        if not is_marked and our_address in part.headers.lower() and not part.headers.startswith(">"):
            break  # Outlook's quote has no marks, and runs to the end.
        lines = (part.full_body if is_marked else part.content).splitlines()
        kept += (line for line in lines if not (line.startswith(">") or line in introductions))
    return _tidy("\n".join(kept).rstrip("\n_")) or text


def _tidy(text: str) -> str:
    """Remove long runs of spaces or blank lines, on which the quote parser takes seconds."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
