"""Recognising text that is not writing, so that it is never read as prose."""

import re

_SAVE_AS_TEXT = "save its writing as .txt or .docx"
_OURS = "was written by Foreword, from other text"
WORD_LIST = "is a word list, not running text; give it to `foreword build` with --words"
ARPA = "is an ARPA language model, not running text; make a model of it with `foreword convert`"

# By how the file opens.
_OPENINGS = {
    r"(?:.{0,1000}\n)?\s*\\data\\\s+ngram ": ARPA,
    r'\{\s*"format": ?"foreword-export"': f"{_OURS}; import it, or give it with --learned",
    r'.{0,1000}<title>Corpus report: |"(?:word|n-gram)","total"': _OURS,
    r"dictionary=\S+\n|\d+\n(?:\S+\n){0,20}[^\s/]+/\w": WORD_LIST,  # AOSP's and Hunspell's
    r".{0,2000}<title>Exported Data</title>": "is Telegram's HTML export; export the chat as JSON instead",
    r"[^\n]{1,80}, \[[\d./-]{6,10},? \d\d?:\d\d[^\n]{0,8}\]:?\n": "is a copied chat; export it as JSON",
    r"%!PS": f"is PostScript; {_SAVE_AS_TEXT}",
    r"BEGIN:V(?:CARD|CALENDAR)": "holds contacts or a calendar, not writing",
    r"WEBVTT|\d+\n\d\d:\d\d:\d\d[,.]\d+ -->": f"holds subtitles with their times; {_SAVE_AS_TEXT}",
    r"(?:%[^\n]*\n\s*)*+\\documentclass": f"is LaTeX; {_SAVE_AS_TEXT}",
    r"<\?xml(?!.{0,1000}<html)|<svg": f"is XML; {_SAVE_AS_TEXT}",
    r"#!/|-----BEGIN ": "is a program or a key, not writing",
}
_SUFFIXES = {
    ".doc .dot .odt .pages .wpd .epub .mobi .pdf .ppt .pptx .key .tex .xml .enex .srt .vtt .ipynb": (
        f"is in a format that Foreword does not read; {_SAVE_AS_TEXT}"
    ),
    ".xls .xlsx .ods .numbers": "is a spreadsheet; save it as CSV",
    ".msg .pst .ost .olm .emlx": "is in a mail program's own format; export it as .eml or mbox",
    ".jpg .jpeg .png .gif .webp .heic .mp3 .m4a .opus .ogg .wav .mp4 .mov": "is a picture or a recording",
    ".7z .rar .zst": "is an archive that Foreword does not read; unpack it first",
    ".py .js .ts .css .java .c .h .cpp .cs .go .rs .rb .php .swift .kt .sh .sql": "is code, not writing",
    ".yml .yaml .toml .ini .cfg .plist .svg": "holds settings or a drawing, not writing",
    ".dic .aff .combined": WORD_LIST,
}
_SUFFIX_REASONS = {suffix: why for suffixes, why in _SUFFIXES.items() for suffix in suffixes.split()}
_OPENING_REASONS = [(re.compile(pattern, re.DOTALL), why) for pattern, why in _OPENINGS.items()]

_ENTRY = re.compile(r"""["']?([^\W\d][^\s,;"]{0,60})["']?(?:[\s,;]+"?(\d[\d,. ]{0,20})"?(?:\t.*)?)?""")
_FEWEST_COUNTED, _FEWEST_BARE = 3, 20


def by_suffix(suffix: str) -> str | None:
    """What to say of a file with this suffix, or None if it may be read."""
    return _SUFFIX_REASONS.get(suffix)


def by_opening(head: str) -> str | None:
    return next((why for pattern, why in _OPENING_REASONS if pattern.match(head)), None)


def is_word_list(lines: list[str]) -> bool:
    """Whether nearly all of these lines are a different word each, with or without a count."""
    lines = [line.strip() for line in lines if not line.startswith("#")]
    entries = [entry for line in lines if (entry := _ENTRY.fullmatch(line)) and entry[1][-1] not in ".!?"]
    words = len({entry[1] for entry in entries})
    fewest = _FEWEST_COUNTED if all(entry[2] for entry in entries[1:]) else _FEWEST_BARE
    return words >= max(fewest, 0.85 * (len(lines) - 1))
