"""`python -m tests.fuzzing SEED CASES`: each damaged file must give text or a message, within the caps."""

import random
import resource
import signal
import sys
from contextlib import suppress
from pathlib import PurePath

from foreword.errors import ForewordError
from foreword.readers import files
from foreword.readers.attachments import without_attachments
from foreword.readers.documents import open_document
from foreword.readers.hints import Hints
from foreword_builder.arpa.models import make_model, words_of
from foreword_builder.arpa.reading import read_arpa
from tests import saved_writing as saved

MOST_MEMORY = 2 * 2**30
MOST_CPU_SECONDS = 10  # for a case, which takes well under one unless its time is quadratic
REPEATED_BYTES = 200_000

SAMPLES = saved.FILES | {
    "_chat.txt": saved.iphone().encode(),
    "wrapped.txt": b"It was late. We had walked for hours along the inter-\n" * 8,
    "document.xml": b"<document><p><t>Hello</t><tab/><moveFrom><t>there</t></moveFrom></p></document>",
    "lm.arpa": saved.ARPA.encode(),
}


def damaged(data, chance):
    place, kind = chance.randrange(len(data) + 1), chance.random()
    before, after = data[:place], data[place:]
    if kind < 0.02 and len(data) < REPEATED_BYTES:
        unit = chance.choice([after[: chance.randint(1, 4)], after[:20], *b"1 [ < @ :".split()]) or b"\n"
        return before + unit * (REPEATED_BYTES // len(unit)) + after
    if kind < 0.4:
        return before + chance.randbytes(chance.randint(0, 3)) + after[chance.randint(0, 4) :]
    if kind < 0.5:
        return before
    other = chance.choice([data, *SAMPLES.values()])
    return before + other[chance.randrange(len(other) + 1) :][:60] + after[chance.randint(0, 30) :]


def read(name, data):
    if name == "lm.arpa":
        arpa = read_arpa(name, data.decode(errors="replace").split("\n"))
        make_model(arpa, words_of(arpa), "qq", "")
        return
    if name == "document.xml":
        name, data = "a.docx", saved.zipped({"word/document.xml": data})
    file = files.zip_in_memory(name, data, 2**24)._replace(path=PurePath(name))
    for each in without_attachments(file.members()) if file.is_archive else [file]:
        for text, author in open_document(each, Hints()).passages:
            assert b"\0" not in (text + author).encode()
            assert text.endswith("\n") or not text


def main(seed, cases):
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    signal.signal(signal.SIGPROF, signal.default_int_handler)  # so that a traceback shows where it was
    chance = random.Random(seed)
    for _ in range(cases):
        name = chance.choice(sorted(SAMPLES))
        data = SAMPLES[name]
        for _ in range(chance.randint(1, 3)):
            data = damaged(data, chance)
        signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
        with suppress(ForewordError):
            read(name, data)
    signal.setitimer(signal.ITIMER_PROF, 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
