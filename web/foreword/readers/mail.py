"""Mail, as .eml or in an mbox: each message's sender, and its text without headers or attachments."""

import email
import re
from collections.abc import Iterable, Iterator
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from itertools import chain

from foreword.readers.decoding import detect
from foreword.readers.errors import InputError, NoTextError
from foreword.readers.hints import Hints
from foreword.readers.markup import html_text
from foreword.readers.passages import Passage, author_name, is_by, passage
from foreword.readers.replies import written_part

# Only this much of a message is read. Its text comes before its attachments.
MOST_BYTES = 2**20

# Programs differ in what follows "From", and not all of them escape that word in a message's text.
# Thunderbird may write the line twice.
_SEPARATOR = re.compile(
    rb"\n(?:\xef\xbb\xbf)?From (?:-?|[^\r\n]{0,260}\d\d:\d\d[^\r\n]{0,40}) {0,9}\r?\n"
    rb"(?:>From [^\n]{0,300}\n)?(?=[A-Za-z][\w-]{1,75}:)"
)
_LONGEST_SEPARATOR = 1000
_HEADER = re.compile(r"^([!-9;-~]{1,76}):", re.MULTILINE)
_HEADER_BLOCK = re.compile(r"(?:[!-9;-~]{1,76}:.*\n(?:[ \t]+\S.*\n)*+)++")
_BLANK_LINE = re.compile(rb"\n\r?\n")
# Invitations, answers to them and read receipts, which a program writes in the user's name.
_AUTOMATIC_TYPES = ("text/calendar", "multipart/report")
# As in browsers, since mail from Windows often has curly quotes under this name.
_SUPERSETS = {"iso-8859-1": "cp1252", "latin1": "cp1252"}


def is_mailbox(head: bytes) -> bool:
    return _SEPARATOR.match(b"\n" + _from_start(head[:_LONGEST_SEPARATOR])) is not None


def is_mail(head: bytes) -> bool:
    block = _HEADER_BLOCK.match(_from_start(head[:100_000]).decode("latin-1"))
    names = set(_HEADER.findall(block[0].lower())) if block else set()
    is_mime = not names.isdisjoint({"mime-version", "content-type"})
    return is_mime or ("from" in names and not names.isdisjoint({"to", "subject", "date"}))


def read_mailbox(label: str, blocks: Iterable[bytes], hints: Hints) -> Iterator[Passage]:
    """A mail that is there twice, as under two of Gmail's labels, is read once."""
    seen = set[tuple[str, int]]()
    for data in _messages(blocks):
        headers = _headers(data)
        found = _read(label, data.replace(b"\n>From ", b"\nFrom "), headers, hints)
        identity = str(headers["Message-ID"] or ""), hash(found)
        if not identity[0] or identity not in seen:
            seen.add(identity)
            yield found


def read_mail(label: str, data: bytes, hints: Hints) -> Passage:
    data = _from_start(data[:MOST_BYTES])
    return _read(label, data, _headers(data), hints)


def _from_start(data: bytes) -> bytes:
    return data.removeprefix(b"\xef\xbb\xbf").lstrip()


def _messages(blocks: Iterable[bytes]) -> Iterator[bytes]:
    start, rest = b"", b"\n"  # of the message in hand: what is kept, and what may open a separator
    for block in chain(blocks, [b"\nFrom \nEnd:"]):
        *ended, unfinished = _SEPARATOR.split(rest + block)
        for piece in ended:
            if message := _from_start((start + piece)[:MOST_BYTES]):
                yield message + b"\n"
            start = b""
        start, rest = (
            (start + unfinished[:-_LONGEST_SEPARATOR])[:MOST_BYTES],
            unfinished[-_LONGEST_SEPARATOR:],
        )


def _headers(data: bytes) -> Message:
    end = _BLANK_LINE.search(data)
    return BytesHeaderParser().parsebytes(data[: end.end()] if end else data)


def _read(label: str, data: bytes, headers: Message, hints: Hints) -> Passage:
    name, address = _sender(headers)
    author = author_name(f"{name} <{address}>" if name and address else name or address)
    if (hints.me is not None and not is_by(author, hints.me)) or _is_automatic(headers):
        return Passage("", author)
    try:
        body = _body(label, email.message_from_bytes(data))
    except RecursionError:
        raise InputError(f"{label} is damaged: a message's parts are nested too deeply") from None
    first_name_first = " ".join(reversed(name.split(", ", 1)))
    return passage(written_part(body, first_name_first, hints.knows), author)


def _sender(headers: Message) -> tuple[str, str]:
    raw = next((value for name, value in headers.raw_items() if name.lower() == "from"), "")
    name, address = parseaddr(raw[:500].encode(errors="surrogateescape").decode(errors="replace"))
    try:
        return str(make_header(decode_header(name))), address
    except (LookupError, MessageError, ValueError):
        return "", address


def _is_automatic(headers: Message) -> bool:
    """Spam counts too, since it often claims to come from the one who gets it."""
    labels = str(headers["X-Gmail-Labels"]).split(",")
    return str(headers["Auto-Submitted"]).lower().startswith("auto") or "Spam" in map(str.strip, labels)


def _body(label: str, message: Message) -> str:
    """Apple Mail splits the text at each attachment, so there may be several parts."""
    if any(
        part.get_content_type() in _AUTOMATIC_TYPES and not part.get_filename() for part in message.walk()
    ):
        return ""
    parts = list(_inline_parts(message))
    for kind in ("text/plain", "text/html"):
        text = "\n".join(_text(label, part) for part in parts if part.get_content_type() == kind)
        if text.strip():
            return text
    return ""


def _inline_parts(part: Message) -> Iterator[Message]:
    if part.get_content_maintype() == "multipart":  # and so not a forwarded message
        for inner in part.get_payload():
            if isinstance(inner, Message):
                yield from _inline_parts(inner)
    elif not part.get_filename() and part.get_content_disposition() != "attachment":
        yield part


def _text(label: str, part: Message) -> str:
    text = _decoded(label, part).replace("\r\n", "\n")
    if part.get_content_subtype() == "html":
        return html_text(text, quote_mark=">")
    if str(part.get_param("format")).lower() == "flowed":
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?<!^--) \n(?![>\n])", joint, text, flags=re.MULTILINE)
    return text


def _decoded(label: str, part: Message) -> str:
    if transfer := part["Content-Transfer-Encoding"]:  # `email` would not know it with a space after it
        part.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    try:
        charset = part.get_content_charset() or "ascii"
        return data.decode(_SUPERSETS.get(charset, charset))
    except (LookupError, ValueError):  # mail often names no character set, or a wrong one
        try:
            return data.decode(detect(label, data), "replace")
        except NoTextError:
            return ""
