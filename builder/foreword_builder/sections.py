"""Laying out a command's closing summary: a heading in the margin of each section."""

import textwrap

_WIDTH = 100
_MARGIN = 13


def format_sections(sections: dict[str, list[str]]) -> str:
    lines = []
    for heading, paragraphs in sections.items():
        wrapped = [line for text in paragraphs for line in _wrap(text)]
        lines += [f"{'' if number else heading:{_MARGIN}}{line}" for number, line in enumerate(wrapped)]
    return "\n".join(lines)


def _wrap(text: str) -> list[str]:
    # File names can hold control characters, and bytes that are no text at all.
    printable = "".join(character if character.isprintable() else "?" for character in text)
    return textwrap.wrap(printable, _WIDTH - _MARGIN, break_long_words=False, break_on_hyphens=False)
