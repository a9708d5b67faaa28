"""Telling a file's format, and reading it with the reader for that."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypeVar

from foreword.readers import mail, markup, office, records, refusals, tables, whatsapp, wrapping
from foreword.readers.decoding import decode, whole_lines
from foreword.readers.errors import InputError, NoTextError
from foreword.readers.files import File, zip_in_memory
from foreword.readers.hints import Hints
from foreword.readers.passages import Passage, lines_of, passage

Block = TypeVar("Block", str, bytes)

# Of a format that is read whole, such as .docx or JSON. Text, chats, mailboxes and tables have no limit.
MOST_WHOLE = 256 * 2**20

_HEAD_CHARACTERS = 20_000
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".rmd")
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_TABLE_SUFFIXES = (".csv", ".tsv")
_HTML = re.compile(
    r"(?:<\?xml[^>]*>\s*|<!--.{0,500}?-->\s*)?<(?:!doctype html|html|head|body)\b", re.I | re.S
)
_JSON = re.compile(r'\{\s*"[^"\n]*"\s*:|\[\s*(?:\{\s*"|"[^"\n]*"\s*,\s*")')
_JSON_LINES = re.compile(r"\{[^\n]*\}[ \t]*+\n\s*+\{")


class Document(NamedTuple):
    kind: str  # for the user: "WhatsApp chat, utf-8"
    passages: Iterator[Passage]


def open_document(file: File, hints: Hints) -> Document:
    label = file.label
    if reason := refusals.by_suffix(file.suffix):
        raise NoTextError(f"{label} {reason}")
    head, blocks = _peek(file.blocks(), b"")
    if head.startswith(b"PK\x03\x04"):
        archive = zip_in_memory(label, _whole(label, blocks, b""), min(file.allowance, MOST_WHOLE))
        return _document("Word document", office.docx_text(archive))
    if file.suffix == ".docx" and head:
        raise NoTextError(
            f"{label} is damaged, has a password, or is an old .doc file; save it again as .docx"
        )
    if mail.is_mailbox(head):
        return Document("mailbox", mail.read_mailbox(label, blocks, hints))
    if mail.is_mail(head):
        return Document("mail", iter([mail.read_mail(label, head, hints)]))
    encoding, text = decode(label, blocks, hints.encoding)
    kind, passages = _open_text(file, text, hints)
    return Document(f"{kind}, {encoding}", passages)


def _open_text(file: File, blocks: Iterator[str], hints: Hints) -> Document:
    label, suffix = file.label, file.suffix
    first, blocks = _peek(blocks, "")
    head = first.lstrip()[:_HEAD_CHARACTERS]
    lines = list(filter(str.strip, head.split("\n")))
    if reason := refusals.by_opening(head):
        raise NoTextError(f"{label} {reason}")
    if head.startswith("{\\rtf"):
        return _document("RTF", office.rtf_text(label, _whole(label, blocks, "")))
    if suffix in _HTML_SUFFIXES or _HTML.match(head):
        return _document("HTML", markup.html_text(_whole(label, blocks, "")))
    is_named_json_lines = suffix in (".jsonl", ".ndjson") and not head.startswith("[")
    if is_named_json_lines or (_JSON.match(head) and _JSON_LINES.match(first.lstrip())):
        return Document("JSON Lines", records.read_json_lines(label, lines_of(blocks), hints.column))
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(head):
        return Document(*records.read_json(label, _whole(label, blocks, ""), hints.column))
    if (is_stamped := whatsapp.is_stamped(lines)) and whatsapp.is_chat(file.path.name, lines, hints.me or ()):
        return Document("WhatsApp chat", whatsapp.read_chat(lines_of(blocks)))
    if suffix in _MARKDOWN_SUFFIXES:
        return _document("Markdown", markup.markdown_text(_whole(label, blocks, "")))
    if is_stamped and suffix not in _TABLE_SUFFIXES:
        return Document("dated entries", whatsapp.read_diary(lines_of(whole_lines(blocks))))
    return _open_lines(file, head, lines, blocks, hints)


def _open_lines(file: File, head: str, lines: list[str], blocks: Iterator[str], hints: Hints) -> Document:
    label, suffix = file.label, file.suffix
    opening = head[:4000].encode(errors="replace")
    if (head and suffix in (".eml", ".mbox")) or mail.is_mailbox(opening) or mail.is_mail(opening):
        raise NoTextError(f"{label} is not mail as a mail program saves it; export it again as .eml or mbox")
    if not hints.column and refusals.is_word_list(lines):
        raise NoTextError(f"{label} {refusals.WORD_LIST}")
    if suffix in _TABLE_SUFFIXES or tables.is_table(lines, hints.column):
        return Document("table", tables.read_table(label, lines_of(blocks), hints.column))
    blocks = whole_lines(blocks)
    if width := wrapping.wrapped_width(head):
        return Document(
            "wrapped text", (Passage(wrapping.unwrap(each, width, hints.knows)) for each in blocks)
        )
    return Document("text", map(Passage, blocks))


def _document(kind: str, text: str) -> Document:
    return Document(kind, iter([passage(text)]))


def _peek(blocks: Iterator[Block], empty: Block) -> tuple[Block, Iterator[Block]]:
    first = next(blocks, empty)
    return first, chain([first], blocks)


def _whole(label: str, blocks: Iterable[Block], empty: Block) -> Block:
    kept, size = [], 0
    for block in blocks:
        kept.append(block)
        if (size := size + len(block)) > MOST_WHOLE:
            raise InputError(f"{label} is over {MOST_WHOLE >> 20} MB, the most for a file of its kind")
    return empty.join(kept)
