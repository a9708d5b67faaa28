"""The first pass over a shard: its text becomes a list of distinct chunks and a stream of their ids.

A chunk is what stands between white space. From here on Python touches each distinct chunk once, and
NumPy does the work that grows with the text.
"""

import html
import re
import unicodedata
from typing import NamedTuple

import numpy as np

from foreword.tokenizer import LONGEST_WORD
from foreword_builder.corpus import repeats
from foreword_builder.corpus.interning import intern
from foreword_builder.corpus.store import Shard, Statistics

_SAMPLE_CHUNKS = 25_000
# What UTF-8 looks like in a Western or Cyrillic code page, and Windows-1252 in Latin-1.
_MAYBE_MOJIBAKE = re.compile("[\x80-\x9f]|[ÂÃÄÅÐÑâðï][^\0-\x7f]|вЂ")
_ENTITY = re.compile(r"&#?\w+;")


class Interned(NamedTuple):
    shard: Shard
    statistics: Statistics
    fingerprints: int
    sample: str


def intern_chunks(filters: frozenset[str], shard: Shard) -> Interned:
    text = shard.file("text").read_bytes()
    chunks, stream = intern(text)
    for number, chunk in enumerate(chunks):
        if not chunk.isascii() or "&" in chunk:
            chunks[number] = _repair(chunk, "mojibake" in filters)

    removed = {"stuck phrases": 0}
    if "boilerplate" in filters:
        stream, removed["stuck phrases"] = repeats.without_stutters(stream)
    shard.write_list("chunks", chunks)
    np.save(shard.file("stream.npy"), stream)
    np.save(shard.file("seen.npy"), np.bincount(stream, minlength=len(chunks)))
    shard.file("text").unlink()
    return Interned(
        shard,
        Statistics(size=len(text), removed=removed),
        repeats.write_fingerprints(shard, chunks, stream, filters),
        " ".join([chunks[number][-LONGEST_WORD:] or "\n\n" for number in stream[:_SAMPLE_CHUNKS].tolist()]),
    )


def _repair(chunk: str, mojibake: bool) -> str:
    if mojibake and _MAYBE_MOJIBAKE.search(chunk):
        import ftfy  # slow to import, and clean text never needs it

        chunk = ftfy.fix_encoding(chunk)
    if mojibake and "&" in chunk:
        chunk = _ENTITY.sub(lambda entity: html.unescape(entity[0]), chunk)
    return " ".join(unicodedata.normalize("NFC", chunk).split())
