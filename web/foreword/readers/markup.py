"""The prose in HTML and Markdown, without code, quotations or a page's furniture."""

import re
from html.parser import HTMLParser

_SKIPPED = frozenset(
    {"blockquote", "button", "footer", "math", "nav", "noscript", "pre", "rt", "script", "select", "style"}
    | {"svg", "template", "textarea", "title", "xml"}
)
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "br", "caption", "dd", "div", "dl", "dt"}
    | {"figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "nav", "ol", "p", "pre"}
    | {"section", "summary", "table", "td", "th", "tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_CODE = frozenset({"code", "kbd", "samp", "tt"})
# What mail programs call the parts of a message that its sender did not write just now.
_NOT_WRITTEN = re.compile(
    r"gmail_(?:quote|signature|attr)|moz-(?:signature|cite-prefix|forward)|yahoo_quoted"
    r"|^(?:x_)?Signature$|outlook-mobile-signature|protonmail_(?:quote|signature)"
)
# It keeps the words on either side from becoming a phrase.
_IN_PLACE_OF_CODE = "_"
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=].*?\n\1[ \t]*\n", re.DOTALL)


def html_text(source: str, quote_mark: str = "") -> str:
    """A line that holds only `quote_mark` stands where each block quotation was."""
    parser = _Prose(quote_mark)
    parser.feed(source)  # and no `close`, which would take a tag that is cut short for text
    parser.feed("<p>")
    lines = (" ".join(line.split()) for line in "".join(parser.pieces).split("\n"))
    return "\n".join(filter(None, lines))


def markdown_text(source: str) -> str:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", source.replace("\xa0", " "))
    return html_text(MarkdownIt().enable(["table", "strikethrough"]).render(source))


class _Prose(HTMLParser):
    def __init__(self, quote_mark: str) -> None:
        super().__init__()
        self._quote_mark = quote_mark
        self.pieces: list[str] = []
        self._skipped, self._depth = "", 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._depth:
            self._depth += tag == self._skipped
            return
        if tag in _BLOCKS:
            self.pieces.append("\n")
        if tag == "blockquote":
            self.pieces.append(f"{self._quote_mark}\n")
        if tag in _CODE:
            self.pieces.append(_IN_PLACE_OF_CODE)
        names = [value or "" for name, value in attrs if name in ("class", "id") and tag in ("div", "span")]
        if tag in _SKIPPED or tag in _CODE or any(map(_NOT_WRITTEN.search, names)):
            self._skipped, self._depth = tag, 1

    def handle_endtag(self, tag: str) -> None:
        if self._depth:
            self._depth -= tag == self._skipped
        elif tag in _BLOCKS:
            self.pieces.append("\n")

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """Before Python 3.13, the parser fails on any `<![` that it does not know."""
        return self.parse_bogus_comment(i)

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.pieces.append(data.replace("\n", " "))
