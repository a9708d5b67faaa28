"""The same few sentences, as different programs save them. Sam wrote MINE, and Alex wrote THEIRS."""

import gzip
import io
import json
import tarfile
import zipfile
from email.message import EmailMessage

MINE = [
    "I don’t think Zorblat is coming to the café tonight.",
    "We could ask Zorblat again, “nicely”, on Friday.",
]
THEIRS = "Quuxle said the gizmotron broke"
SAM, ALEX = "Sam Weber", "Alex"
FIRST, SECOND = MINE


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return gzip.compress(data.getvalue())


def docx(body, prologue=""):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    document = f"{prologue}<w:document {namespace}><w:body>{body}</w:body></w:document>"
    return zipped({"word/document.xml": document, "word/header1.xml": f"<t>{THEIRS}</t>"})


def android(stamp="31/12/2024, 23:59"):
    return (
        f"{stamp} - Messages and calls are end-to-end encrypted. Tap to learn more.\n"
        f'{stamp} - {ALEX} changed the subject to "Plans: Friday"\n'
        f"{stamp} - {ALEX}: {THEIRS}\nand {THEIRS}\n"
        f"{stamp} - {SAM}: <Media omitted>\n"
        f"{stamp} - {SAM}: You deleted this message\n"
        f"{stamp} - {SAM}: POLL:\nWhen?\nOPTION: Friday (1 vote)\nOPTION: Never (0 votes)\n"
        f"{stamp} - {SAM}: {FIRST} <This message was edited>\n"
        f"{stamp} - {SAM}: IMG-20241231-WA0001.jpg (file attached)\n{SECOND}\n"
    )


def iphone(stamp="12/31/24, 11:59:01\u202fPM"):
    return (
        f"[{stamp}] {ALEX}: \u200eMessages and calls are end-to-end encrypted.\r\n"
        f"[{stamp}] {ALEX}: {THEIRS}\r\n"
        f"\u200e[{stamp}] {SAM}: \u200eimage omitted\r\n"
        f"\u200e[{stamp}] {SAM}: Report.pdf • \u200e3 pages \u200e<attached: 00000012-Report.pdf>\r\n"
        f"[{stamp}] {SAM}: {FIRST}\n{SECOND} \u200e<This message was edited>\r\n"
    )


def mail(sender, body, subtype="plain", **content):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "list@example.org", THEIRS
    message.set_content(body, subtype, **content)
    message.add_attachment(THEIRS, filename="notes.txt")
    return message.as_bytes()


def mailbox(*messages):
    return b"".join(b"From 17@xxx Tue Dec 31 23:59:01 +0000 2024\n" + each + b"\n" for each in messages)


SENDER = f"{SAM} <sam@example.org>"
TEXT = f"{FIRST}\n{SECOND}\n"
QUOTED = f"On Tue, 31 Dec 2024 at 23:59, {ALEX} <alex@example.org>\nwrote:\n\n> {THEIRS}\n"
TELEGRAM = [
    {"type": "service", "actor": SAM, "text": THEIRS},
    {"type": "message", "from": ALEX, "text": THEIRS},
    {"type": "message", "from": SAM, "forwarded_from": ALEX, "text": THEIRS},
    {"type": "message", "from": SAM, "text": FIRST},
    {"type": "message", "from": SAM, "text": [{"type": "bold", "text": "We"}, SECOND.removeprefix("We")]},
]

FILES = {
    "notepad.txt": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "letter.docx": docx(
        f"<w:p><w:r><w:t>{FIRST[:17]}</w:t></w:r><w:r><w:t>{FIRST[17:]}</w:t></w:r></w:p>"
        f"<w:p><w:del><w:r><w:delText>{THEIRS}</w:delText></w:r></w:del>"
        f"<w:r><w:instrText>PAGE</w:instrText><w:t>{SECOND}</w:t></w:r></w:p>"
    ),
    "letter.rtf": (
        rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Calibri;}}{\*\generator Quuxle;}"
        rb"I don\rquote t think {\b Zorblat} is coming to the caf\'e9 tonight.\par "
        rb"{\deleted\revauthdel1 Quuxle }We could ask Zorblat again, \u8220?nicely\'94, on Friday.\par}"
    ),
    "notes.md": (
        f"---\ntitle: {THEIRS}\n---\n# {FIRST}\n\n```\n{THEIRS}\n```\n\n> {THEIRS}\n\n"
        "- We could **ask** [Zorblat](https://example.org/quuxle)\n  again, “nicely”, on Friday.\n"
    ).encode(),
    "page.html": (
        f"<!doctype html><title>{THEIRS}</title><style>p {{color: red}}</style><nav>{THEIRS}</nav>"
        f"<p>{FIRST.replace('é', '&eacute;')}<p>We could <b>ask</b>\n{SECOND[13:]}<script>quuxle()</script>"
    ).encode(),
    "WhatsApp Chat with Alex.txt": android().encode(),
    "WhatsApp Chat - Alex.zip": zipped(
        {"_chat.txt": iphone(), "00000012-PHOTO.jpg": b"\xff\xd8\xff\xe0" + bytes(range(256))}
    ),
    "result.json": json.dumps({"name": ALEX, "messages": TELEGRAM}, indent=1).encode(),
    "everything.json": json.dumps({"about": THEIRS, "chats": {"list": [{"messages": TELEGRAM}]}}).encode(),
    "Sent.mbox": mailbox(
        mail(f"{ALEX} <alex@example.org>", THEIRS),
        mail(SENDER, f"{FIRST}\n\n{QUOTED}", cte="base64"),
        mail(SENDER, f"{QUOTED}\n{SECOND}\n-- \n{THEIRS}", charset="cp1252", cte="quoted-printable"),
    ),
    "outlook.eml": mail(SENDER, f"{TEXT}\nFrom: {ALEX}\nSent: Tuesday\nSubject: Hi\n\n{THEIRS}"),
    "gmail.eml": mail(SENDER, f'<p>{FIRST}<br>{SECOND}</p><div class="gmail_quote">{THEIRS}</div>', "html"),
    "posts.jsonl": "".join(json.dumps({"id": THEIRS, "text": each}) + "\n" for each in MINE).encode(),
    "posts.csv": f'Exported posts\n\nid;Text\n1;"{FIRST}"\n2;{SECOND}\n'.encode("utf-8-sig"),
    "chat.csv": f'sender,message\n{ALEX},{THEIRS}\n{SAM},"{FIRST}\n{SECOND}"\n'.encode(),
    "notes.tar.gz": tarred({"./notes/a.txt": FIRST.encode(), "./notes/b.md": SECOND.encode()}),
}

ARPA = """
\\data\\
ngram 1=10
ngram 2=5
ngram 3=1

\\1-grams:
-2.0\t<unk>
-99\t<s>\t-0.31
-1.0\t</s>
-0.7\tthe\t-0.23
-1.2\tThe\t-0.1
-1.1\tcat\t-0.4
-1.3\tsat\t0.12
-1.5\tLondon\t-20
-1.4\t,\t-0.2
-1.9\te-mail

\\2-grams:
-0.4\t<s> The\t-0.3
-0.5\tthe cat\t-0.45
-0.2\tcat sat
-0.6\tcat </s>
-0.3\t, London

\\3-grams:
-0.1\tthe cat sat

\\end\\
"""
