"""The later passes over a shard: chunks become tokens, and tokens get their ids in the vocabulary."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foreword.model.format import UNKNOWN_ID
from foreword.tokenizer import EMOJI, LINE, NUMBER, OPAQUE, RESERVED, START, YEAR, fold, split_chunk
from foreword_builder.corpus.repeats import GAP, NEW_LINE, drop_repeats
from foreword_builder.corpus.store import Shard, Statistics
from foreword_builder.corpus.vocabulary import FormCounts
from foreword_builder.runs import Array, spans

_ID = {token: number for number, token in enumerate(RESERVED)}
_RETWEET_MARKS = ("RT", "Rt", "rt")
_OPAQUE_KINDS = {
    "e-mail addresses": re.compile(r"\w@\w"),
    "handles": re.compile(r"@\w"),
    "hashtags": re.compile(r"(?<!\w)#\w"),
    "URLs": re.compile(r"://|\w\.[a-z]{2,3}\b"),
    "other junk": re.compile(""),
}


class Tokenised(NamedTuple):
    statistics: Statistics
    forms: FormCounts


def tokenise(
    abbreviations: frozenset[str], filters: frozenset[str], repeats: Sequence[Path], shard: Shard
) -> Tokenised:
    """Leave the shard as a list of distinct tokens, as written, and a stream of their ids."""
    stream, removed = drop_repeats(shard, np.load(shard.file("stream.npy")), repeats)
    chunks = shard.read_list("chunks")
    readings = [
        split_chunk(chunk, abbreviations) if " " not in chunk else _read_parts(chunk, abbreviations)
        for chunk in chunks
    ]
    readings[NEW_LINE], readings[GAP] = (LINE, START), (OPAQUE, START)
    ids = defaultdict(count(len(_ID)).__next__, _ID)
    table = np.fromiter(map(ids.__getitem__, chain.from_iterable(readings)), np.uint32)
    lengths = np.fromiter(map(len, readings), np.int32, len(readings))
    starts = np.cumsum(lengths) - lengths
    del readings

    chunk_counts = np.bincount(stream, minlength=len(chunks))
    opaque = np.repeat(np.arange(len(chunks)), lengths)[table == _ID[OPAQUE]]
    removed |= _opaque_kinds(chunks, chunk_counts, opaque[opaque != GAP])
    if "retweets" in filters:
        marks = np.isin(table, [ids[mark] for mark in _RETWEET_MARKS if mark in ids])
        removed["retweet marks"] = int(np.repeat(chunk_counts, lengths)[marks].sum())
        table[marks] = _ID[OPAQUE]

    tokens = table[spans(starts[stream], lengths[stream])]
    forms = list(ids)
    seen = np.bincount(tokens, minlength=len(forms))
    # Only after a word or a comma does a capital say something about the word itself.
    follows_word = (tokens[:-1] > UNKNOWN_ID) | (tokens[:-1] == _ID[","])
    mid_sentence = seen - np.bincount(tokens[1:][~follows_word], minlength=len(forms))
    words = slice(len(RESERVED), None)

    shard.write_list("forms", forms)
    np.save(shard.file("seen.npy"), seen[words])
    np.save(shard.file("stream.npy"), tokens)
    removed |= {"numbers": int(seen[_ID[NUMBER]] + seen[_ID[YEAR]]), "emoji": int(seen[_ID[EMOJI]])}
    statistics = Statistics(0, int(seen[_ID[LINE]]), _sentences(tokens), int(seen[words].sum()), removed)
    return Tokenised(statistics, FormCounts(forms[words], seen[words], mid_sentence[words]))


def encode(keys: str, shard: Shard) -> None:
    """Leave the shard as 16-bit ids into `keys`, the vocabulary's folded tokens, one a line."""
    ids = dict(zip(keys.split("\n"), count(), strict=False))
    table = np.array([ids.get(fold(form), UNKNOWN_ID) for form in shard.read_list("forms")], "<u2")
    table[np.load(shard.file("stream.npy"))].tofile(shard.file("tokens"))
    shard.file("stream.npy").unlink()


def _read_parts(chunk: str, abbreviations: frozenset[str]) -> tuple[str, ...]:
    """A chunk that white space beyond ASCII divides."""
    return tuple(token for part in chunk.split() for token in split_chunk(part, abbreviations))


def _opaque_kinds(chunks: list[str], counts: Array, opaque: Array) -> Counter[str]:
    kinds: Counter[str] = Counter()
    for number, seen in zip(opaque.tolist(), counts[opaque].tolist(), strict=True):
        kinds[next(kind for kind, pattern in _OPAQUE_KINDS.items() if pattern.search(chunks[number]))] += seen
    return kinds


def _sentences(tokens: Array) -> int:
    """The stretches after a START that hold a word."""
    is_word = tokens[(tokens > UNKNOWN_ID) | (tokens == _ID[START])] > UNKNOWN_ID
    return int(np.count_nonzero(is_word[1:] & ~is_word[:-1]))
