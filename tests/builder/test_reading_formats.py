"""Whatever program saved a text, only the user's own prose comes out of it."""

import gzip
import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from foreword.errors import ForewordError
from foreword.readers import files
from foreword_builder.cli import main
from foreword_builder.corpus.sources import find_sources
from tests import saved_writing as saved
from tests.saved_writing import FILES, FIRST, MINE, SAM, SECOND, SENDER, THEIRS


@pytest.fixture
def read(tmp_path):
    def lines(name, data, me=(SAM,), **choices):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return [line for each in find_sources([tmp_path / name], me=me, **choices) for line in each.lines()]

    return lines


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_prose(read, name):
    assert read(name, FILES[name]) == MINE


@pytest.mark.parametrize("name", ["letter.docx", "letter.rtf", "page.html", "Sent.mbox", "posts.jsonl"])
def test_a_format_is_told_without_its_suffix(read, name):
    assert read("saved.txt", FILES[name]) == MINE


@pytest.mark.parametrize(
    "stamp",
    [
        "12/31/24, 11:59\u202fPM",
        "1/2/24, 1:05 p.\xa0m.",
        "31.12.24, 23:59",
        "31.12.24, 11:59 nachm.",
        "2024-12-31 23:59",
        "31-12-2024 23:59:01",
        "31/12/2024 à 23:59",
        "31.12.2024 klo 23.59",
        "2024. 12. 31. 오후 11:59",
        "2024/12/31, 23:59",
        "23:59, 31/12/2024",
        "٣١/١٢/٢٠٢٤، ١١:٥٩ م",
        "31\u200f/12\u200f/2024، 11:59 م",
        "2024-12-31, 23 h 59 min 01 s",
        "31.12.24 г., 23:59 ч.",
        "31/12/2024 11:59 da noite",
        "31 Dec 2024, 23:59",
        "Dec 31, 2024, 11:59 PM",
    ],
)
def test_whatsapp_dates_in_any_spelling(read, stamp):
    assert read("chat.txt", saved.android(stamp)) == read("chat.txt", saved.iphone(stamp)) == MINE


def test_what_whatsapp_writes_itself_is_left_out(read):
    messages = [
        "EVENT: Picnic\nEvent Start time: 1731414600524\nEvent Cancelled: false",
        "POLL: \nWhen? \nOPTION: Friday (1 vote) \nOPTION: Never (0 votes) ",
        f"[Forwarded] {THEIRS}",
        "<document omitted> report.pdf",
        "Minutes.docx (file attached)\nMinutes.docx",
        "Verpasster Sprachanruf",
        f"<image omitted> {FIRST}",
        "TODO:\nmilk\neggs\nbread",
        f"ask @\u2068Alex van Quuxle\u2069\n[12/30, 9:15 AM] Alex: {THEIRS}",
    ]
    chat = "".join(f"[12/31/24, 11:59:01 PM] {SAM}: {each}\n" for each in messages)
    assert read("chat.txt", chat) == [FIRST, "TODO:", "milk", "eggs", "bread", "ask @name"]


@pytest.mark.parametrize(
    "entries",
    [
        ["Rain again. One thought: buy boots.", "Slept late.", "Walked to the mill."],
        ["I told her what I always tell her: no.", "What a long and tiring day it was: rain."],
        ["Dear diary: it rained.", "Dear diary: it stopped."],
        [f"{title}: it went well." for title in ("Work", "Dream", "Dentist", "Dinner", "Run", "Call")],
    ],
)
def test_a_diary_with_time_stamps_is_not_a_chat(read, entries):
    diary = "".join(f"3/{day}/24, 9:15 PM - {entry}\n" for day, entry in enumerate(entries, 1))
    assert read("diary.txt", diary, me=()) == entries


@pytest.mark.parametrize(
    ("days", "entries"),
    [
        ("11111", ["Ann: hi", "Bo: hi", "Cy: hi", "Di: hi", "Ed: hi"]),
        ("12", ["Ann: hi", "Bo: hi"]),
        ("123456789", [*["Ann added Bo"] * 6, "Ann: hi", "Bo: hi", "Ann: bye"]),
    ],
)
def test_a_chat_is_known_without_its_name_or_any_notice(read, days, entries):
    chat = "".join(f"3/{day}/24, 9:15 PM - {entry}\n" for day, entry in zip(days, entries, strict=True))
    with pytest.raises(ForewordError, match="say who you are"):
        read("a.txt", chat, me=())


def test_a_chats_attachments_are_not_the_users_writing(read):
    stamp, theirs = "31/12/2024, 23:59", saved.docx(f"<w:p><w:t>{THEIRS}</w:t></w:p>")
    android = f"{stamp} - Alex: \u200eMy plan.docx (file attached)\n{stamp} - {SAM}: {FIRST}"
    iphone = f"[{stamp}] Alex: \u200e<Anhang: 007-plan.txt>\r\n[{stamp}] {SAM}: {FIRST}"
    for export in (
        {"WhatsApp Chat with Alex.txt": android, "My plan.docx": theirs},
        {"_chat.txt": iphone, "007-plan.txt": THEIRS},
        {"result.json": json.dumps({"messages": saved.TELEGRAM[:4]}), "files/plan.docx": theirs},
    ):
        assert sorted(read("export.zip", saved.zipped({**export, "mine.txt": SECOND}))) == MINE


def test_a_chat_needs_to_know_who_you_are(read, caplog):
    with pytest.raises(ForewordError, match=r"Sam Weber \(4\), Alex \(1\); say who you are with --me"):
        read("chat.txt", saved.android(), me=())
    assert read("chat.txt", saved.android(), me=["Sam"]) == []
    assert "no message by Sam, only by Sam Weber" in caplog.text
    assert THEIRS in read("chat.txt", saved.android(), me=None)
    assert read("Sent.mbox", FILES["Sent.mbox"], me=["SAM@example.org"]) == MINE


@pytest.mark.parametrize(
    "rest",
    [
        f"-----Original Message-----\n{THEIRS}",
        f"---------- Forwarded message ---------\n{THEIRS}",
        f"Sent from my iPhone\n\n{THEIRS}",
        f"Am 31.12.2024 um 23:59 schrieb Alex:\n{THEIRS}",
        f"On 31 Dec, Alex wrote:\n{THEIRS}",
        f"alex@example.org wrote:\n{THEIRS}",
        f"Le mar. 31 déc. 2024 à 23:59, Alex <alex@example.org> a\nécrit\xa0:\n\n> {THEIRS}",
        f"ti 31.12.2024 klo 23.59 Alex (alex@example.org) kirjoitti:\n> {THEIRS}",
        f"вт, 31 дек. 2024 г. в 23:59, Alex <alex@example.org>:\n{THEIRS}",
        f"Op 31 dec 2024 om 23:59 schreef Alex:\n{THEIRS}",
        f"De\xa0: Alex\nEnvoyé\xa0: mardi 31 décembre\n\n{THEIRS}",
        f"Anfang der weitergeleiteten Nachricht:\n\n> {THEIRS}",
        f"----- Forwarded by Sam Weber/Sales/Gizmotrons on 12/31/2024 11:59 PM -----\n{THEIRS}",
        "*Sam Weber* | Head of Gizmotrons\n+1 555 0199",
        "Sam\nHead of Gizmotrons",
        "[image: photo.png] [cid:image001.png@01DB] <https://example.org/a>",
        f"> On Dec 31, Alex wrote:\n>\n>> {THEIRS}",
    ],
)
def test_a_mail_ends_where_the_sender_stopped_writing(read, rest):
    assert read("a.eml", saved.mail(SENDER, f"{FIRST}\n\n{rest}")) == [FIRST]


@pytest.mark.parametrize(
    "lines",
    [
        "In 2019 my aunt wrote to me:",
        "In 2019 my aunt wrote:",
        "On 3 May she wrote down a list for me:",
        "Send these to Alex <alex@example.org>:",
        "From: Leeds\nTo: York",
        "-- a side note --",
        "These are coming:\nAlex Quuxle\nSam Weber\nJo",
        "From 9:30 on I am free.",
    ],
)
def test_a_sentence_that_resembles_a_quotations_heading_is_kept(read, lines):
    body = f"{lines}\n{FIRST}"
    assert read("a.mbox", saved.mailbox(saved.mail(SENDER, body))) == read("a.txt", f"{FIRST}\n{body}")[1:]
    assert read("a.eml", saved.mail(SENDER, body)) == body.split("\n")


def test_a_reply_may_stand_under_an_html_quotation(read):
    body = f"<p>On 31 Dec, Alex wrote:</p><blockquote>{THEIRS}</blockquote><p>{FIRST}</p>"
    assert read("a.eml", saved.mail(SENDER, body, "html")) == [FIRST]


@pytest.mark.parametrize("block_bytes", [150, 2**22])
@pytest.mark.parametrize(
    "separator", ["From - Tue Dec 31 23:59:01 2024", "From ", "From a@b Tue Dec 31 23:59 2024\n>From - Tue"]
)
def test_a_mailbox_gives_each_mail_that_the_user_wrote_once(read, monkeypatch, separator, block_bytes):
    monkeypatch.setattr(files, "BLOCK_BYTES", block_bytes)
    mails = [
        f"Message-ID: <1@example.org>\nContent-Type: text/plain; charset=iso-8859-1\n\n{FIRST}",
        f"Message-ID: <1@example.org>\n\n{FIRST}",
        f"Auto-Submitted: auto-replied\n\n{THEIRS}",
        f"X-Gmail-Labels: Spam,Unread\n\n{THEIRS}",
        f"Content-Type: multipart/alternative; boundary=b\n\n--b\n\n{THEIRS}\n--b\n"
        "Content-Type: text/calendar\n\nBEGIN:VCALENDAR\n--b--",
        "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n>From me:\n--b\n"
        f"Content-Type: image/png\n\nAAAA\n--b\n\n{SECOND}\n--b--",
    ]
    mailbox = "".join(f"{separator}\nFrom: {SENDER}\n{each}\n\n" for each in mails)
    assert read("Sent", mailbox.replace("\n", "\r\n").encode("cp1252")) == [FIRST, "From me:", SECOND]


def test_text_that_opens_with_from_and_a_time_is_not_a_mailbox(read):
    assert read("a.txt", f"From Monday at 10:30 I am away\n{FIRST}")[1] == FIRST


def test_a_signature_needs_no_dashes_and_thanks_is_not_always_a_closing(read):
    body = "Thanks!\nThat helps a lot.\n\nBest regards,\nSam Weber\nHead of Gizmotrons"
    assert read("a.eml", saved.mail(SENDER, body)) == ["Thanks!", "That helps a lot.", "Best regards,"]


PARAGRAPHS = [
    "It was late. We had walked for hours along the river, and nobody wanted to admit that the well-known "
    "path had somehow disappeared. Then it rained. The maps and the international signs were no use.",
    "Morning came at last. A farmer found us asleep behind his barn and offered us breakfast. We accepted "
    "gladly, and stayed until the afternoon. Nobody spoke of the night before.",
]


@pytest.mark.parametrize("width", [40, 58, 66, 72, 80])
def test_wrapped_lines_are_joined(read, width):
    text = "\n\n".join(textwrap.fill(each, width) for each in PARAGRAPHS)
    assert read("a.txt", text) == read("a.eml", saved.mail(SENDER, text)) == PARAGRAPHS


def test_a_hyphen_at_the_margin_goes_only_if_it_broke_a_word(read):
    text = textwrap.fill(" ".join(PARAGRAPHS), 60, break_on_hyphens=False)
    text += "\n\nAfter all of that. We went to see the famous old inter-\n"
    text += "national market in the square, and then the less well-\nknown one."
    assert read("a.txt", text)[-1].endswith(
        "international market in the square, and then the less well-known one."
    )


def test_messages_of_one_length_are_not_taken_for_wrapped_text(read):
    lines = [f"Message number {number}. It ends as most of them do, with a stop." for number in range(30)]
    assert read("a.txt", "\n".join(lines)) == lines


def test_html_with_an_unknown_section_is_read(read):
    assert read("a.html", f"<p>{FIRST}<![what]></p>") == [FIRST]


@pytest.mark.parametrize("title", ["Body, mind", "Comment, mon ami", "Message; draft"])
def test_a_title_with_a_comma_is_not_the_header_of_a_table(read, title):
    lines = [title, "I went for a walk, and then I slept.", "It was good."]
    assert read("notes.txt", "\n".join(lines)) == lines
    assert read("table.txt", "id, body\n1, I went for a walk\n2, It was good") == [
        "I went for a walk",
        "It was good",
    ]


def test_messengers_escaped_bytes_are_read_as_utf8(read):
    message = {"sender_name": SAM, "timestamp_ms": 1, "content": FIRST.encode().decode("latin-1")}
    assert read("message_1.json", json.dumps({"messages": [message]})) == [FIRST]


def test_a_cell_may_hold_a_whole_book(read):
    assert read("a.csv", 'id,text\n1,"' + f"{FIRST}\n" * 5000 + '"\n') == [FIRST] * 5000


def test_a_column_can_be_named(read):
    for name, text in {
        "a.csv": f'id,note\n1,"{FIRST}"',
        "a.jsonl": f'{{"id": 1, "note": "{FIRST}"}}',
    }.items():
        assert read(name, text, column="Note") == [FIRST]
        with pytest.raises(ForewordError, match=r"--column: .*note"):
            read(name, text)


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.pdf", b"%PDF-1.4\n", "save its writing as"),
        ("a.txt", b"%PDF-1.4\n1 0 obj", "application/pdf.*save it as"),
        ("a.odt", saved.zipped({"content.xml": "<a/>"}), "save its writing as"),
        ("a.txt", saved.zipped({"content.xml": "<a/>"}), "not a Word document"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(99), "has a password"),
        ("a.docx", saved.docx("<w:p>"), "is damaged"),
        ("a.docx", saved.docx("&a;", '<!DOCTYPE d [<!ENTITY a "b">]>'), "declares a document type"),
        ("a.rtf", rb"{\rtf1{\fonttbl" + rb"\f1\fcharset1" * 9999, "table of fonts has no end"),
        ("a.xlsx", b"PK", "save it as CSV"),
        ("a.json", b'{"settings": {"dark": true}}', "neither a Telegram export"),
        ("a.json", b"[" * 5000, "nested too deeply"),
        ("a.jsonl", b'{"text": "a"}\n{"text": \n', "line 2: not valid JSON"),
        ("a.csv", b"id,text\n1,one, two\n", "line 2: it has 3 cells"),
        (
            "a.csv",
            b'id,text\n1,a\n2,"one\n3,two\n',
            "line 3: a cell opens with a quotation mark",
        ),
        ("a.txt", b"Alex, [31.12.2024 23:59]\nhello\n", "is a copied chat"),
        ("a.txt", b"\\data\\\nngram 1=3\n", "is an ARPA language model"),
        ("a.txt", b"the\t500\nof\t300\nand\t200\n", "is a word list"),
        ("a.txt", "\n".join(set(PARAGRAPHS[0].replace(".", "").split())), "is a word list"),
        ("a.txt", b"dictionary=main:en,locale=en\n word=the,f=222\n", "is a word list"),
        ("a.txt", b"1\n00:00:01,000 --> 00:00:02,000\nHello\n", "subtitles"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_is_not_writing_is_refused_with_what_to_do(read, name, data, advice):
    with pytest.raises(ForewordError, match=advice):
        read(name, data)


def test_what_unpacks_too_far_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "ALWAYS_UNPACKED", 2**20)
    text = b"so it goes on\n" * 2**18
    bombs = {
        "a.gz": gzip.compress(text),
        "a.zip": saved.zipped({"a.txt": text}),
        "b.zip": saved.zipped({f"{name}.gz": gzip.compress(text[: 2**19]) for name in "abcd"}),
        "a.tgz": saved.tarred({"a.txt": text}),
        "a.docx": saved.docx(text.decode()),
    }
    for name, data in bombs.items():
        with pytest.raises(ForewordError, match="unpacks to over"):
            read(name, data)


def test_forewords_own_files_are_not_read_back(tmp_path, caplog):
    (tmp_path / "a.txt").write_text(saved.TEXT, "utf-8")
    report = [
        "report",
        str(tmp_path),
        "-o",
        str(tmp_path / "r.html"),
        "--csv",
        str(tmp_path),
        "--language=en",
    ]
    assert main(report) == main(report) == 0
    assert [line for source in find_sources([tmp_path]) for line in source.lines()] == MINE
    assert "r.html was written by Foreword" in caplog.text


def test_a_report_replaces_no_page_or_text_of_the_users(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(saved.TEXT, "utf-8")
    for name in ("page.html", "notepad.txt"):
        (tmp_path / name).write_bytes(FILES[name])
        assert main(["report", str(tmp_path / "a.txt"), "-o", str(tmp_path / name)]) == 1
        assert "is not a Foreword report" in capsys.readouterr().err
        assert (tmp_path / name).read_bytes() == FILES[name]


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_a_damaged_file_gives_text_or_a_message_within_caps_on_memory_and_time():
    subprocess.run(
        [sys.executable, "-m", "tests.fuzzing", "0", "1500"], cwd=Path(__file__).parents[2], check=True
    )
