"""The same lines as each kind of file that Foreword reads. In a chat or a mailbox they are all by `ME`."""

import csv
import io
import json
import tarfile
import textwrap
import zipfile
from collections.abc import Iterator, Sequence
from email.message import EmailMessage
from html import escape

ME = "Sam Weber"
_LINES_PER_MAIL = 3


def samples(lines: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    text = "".join(f"{line}\n" for line in lines)
    yield "plain.txt", text.encode()
    yield "windows.txt", text.replace("\n", "\r\n").encode("cp1252", "ignore")
    yield "wrapped.txt", "\n\n".join(textwrap.fill(line, 72) for line in lines).encode()
    yield "letter.docx", _docx(lines)
    yield "letter.rtf", _rtf(lines)
    yield "notes.md", "\n\n".join(lines).encode()
    yield "page.html", "".join(f"<p>{escape(line)}</p>\n" for line in lines).encode()
    # Each message is answered, so that half of the file is someone else's.
    messages = [(author, line) for line in lines for author in (ME, "Alex")]
    yield "WhatsApp.txt", "".join(f"31/12/2024, 23:59 - {by}: {line}\n" for by, line in messages).encode()
    records = [{"type": "message", "from": by, "text": line} for by, line in messages]
    yield "result.json", json.dumps({"messages": records}, indent=1).encode()
    yield "mail.mbox", b"".join(_mails(lines))
    yield "posts.jsonl", "".join(json.dumps({"text": line}) + "\n" for line in lines).encode()
    table = io.StringIO()
    csv.writer(table).writerows([("id", "text"), *enumerate(lines)])
    yield "posts.csv", table.getvalue().encode()
    yield "notes.tar.gz", _tar(lines)


def _docx(lines: Sequence[str]) -> bytes:
    body = "".join(f"<w:p><w:r><w:rPr><w:i/></w:rPr><w:t>{escape(line)}</w:t></w:r></w:p>" for line in lines)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>')
    return data.getvalue()


def _rtf(lines: Sequence[str]) -> bytes:
    plain = str.maketrans("", "", "\\{}")
    body = "".join(f"{{\\f0 {line.translate(plain)}}}\\par\n" for line in lines)
    return f"{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Arial;}}}}{body}}}".encode("ascii", "ignore")


def _mails(lines: Sequence[str]) -> Iterator[bytes]:
    for start in range(0, len(lines), _LINES_PER_MAIL):
        text = "\n\n".join(textwrap.fill(line, 72) for line in lines[start : start + _LINES_PER_MAIL])
        reply = f"{text}\n\nOn 31 Dec 2024, Alex wrote:\n{textwrap.indent(text, '> ')}"
        for sender, body in (("Alex <alex@example.org>", text), (f"{ME} <sam@example.org>", reply)):
            message = EmailMessage()
            message["From"], message["Subject"] = sender, "Plans"
            message.set_content(body)
            yield b"From - Tue Dec 31 23:59:01 2024\n" + message.as_bytes() + b"\n"


def _tar(lines: Sequence[str]) -> bytes:
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for start in range(0, len(lines), 10):
            content = "\n".join(lines[start : start + 10]).encode()
            member = tarfile.TarInfo(f"notes/{start:06}.txt")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()
