"""The later passes over a shard: chunks become tokens, and tokens get their ids in the vocabulary."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, count, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foreword.languages import Profile
from foreword.model.format import UNKNOWN_ID
from foreword.tokenizer import (
    EMOJI,
    LINE,
    LONGEST_WORD,
    NUMBER,
    OPAQUE,
    RESERVED,
    START,
    YEAR,
    split_chunk,
)
from foreword_builder.corpus.interning import GAP, NEW_LINE
from foreword_builder.corpus.repeats import drop_repeats
from foreword_builder.corpus.secrets import Readings, find_secrets
from foreword_builder.corpus.store import Shard, Statistics
from foreword_builder.corpus.vocabulary import FormCounts, fold_all
from foreword_builder.runs import Array, spans

_ID = {token: number for number, token in enumerate(RESERVED)}
_BEFORE_WORD = "\"'“‘([*-—…"
_AFTER_WORD = "\"'”’)]*-—….,!?:;"
_STAND_IN = "anyplainword"
_PIECE = 2**16  # stays in the processor's cache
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


def tokenise(profile: Profile, filters: frozenset[str], repeats: Sequence[Path], shard: Shard) -> Tokenised:
    """Leave the shard as a list of distinct tokens, as written, and a stream of their ids."""
    stream, removed = drop_repeats(shard, np.load(shard.file("stream.npy")), repeats)
    chunks = shard.read_list("chunks")
    ids = defaultdict(count(len(_ID)).__next__, _ID)
    table, lengths = _read_chunks(chunks, profile.abbreviations, ids)
    if "secrets" in filters and len(stream):
        places = find_secrets(Readings(chunks, list(ids), table, lengths), stream, profile)
        removed["secrets"] = len(places)
        ends_sentence = table[np.cumsum(lengths) - 1] == _ID[START]
        stream[places] = np.where(ends_sentence[stream[places]], GAP, len(chunks))
        # One more chunk stands for every secret.
        chunks.append("")
        table, lengths = (
            np.pad(table, (0, 1), constant_values=_ID[OPAQUE]),
            np.pad(lengths, (0, 1), constant_values=1),
        )

    chunk_counts = np.bincount(stream, minlength=len(chunks))
    opaque = np.repeat(np.arange(len(chunks)), lengths)[table == _ID[OPAQUE]]
    removed |= _opaque_kinds(chunks, chunk_counts, opaque)
    if "retweets" in filters:
        marks = np.isin(table, [ids[mark] for mark in _RETWEET_MARKS if mark in ids])
        removed["retweet marks"] = int(np.repeat(chunk_counts, lengths)[marks].sum())
        table[marks] = _ID[OPAQUE]

    tokens = _expand(table, lengths, stream)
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
    table = np.fromiter(map(ids.get, fold_all(shard.read_list("forms")), repeat(UNKNOWN_ID)), "<u2")
    table.take(np.load(shard.file("stream.npy"))).tofile(shard.file("tokens"))
    shard.file("stream.npy").unlink()


def _read_chunks(
    chunks: list[str], abbreviations: frozenset[str], ids: dict[str, int]
) -> tuple[Array, Array]:
    """The ids of each chunk's tokens, one chunk after another, and how many tokens each has.

    Most chunks are one plain word in some punctuation. The tokenizer reads all such words alike, so it
    is shown each frame of punctuation only once, around a stand-in.
    """
    frames = defaultdict(count(GAP + 1).__next__, {"\n": NEW_LINE, "\n\n": GAP})
    frame_of, word_of = [NEW_LINE, GAP], [0, 0]
    for chunk in chunks[GAP + 1 :]:
        word = chunk.lstrip(_BEFORE_WORD).rstrip(_AFTER_WORD)
        is_plain = word.isalpha() and word.isascii() and 1 < len(word) <= LONGEST_WORD
        if is_plain and not ("." in chunk and word.lower() in abbreviations):
            frame_of.append(frames[chunk.replace(word, _STAND_IN)])
            word_of.append(ids[word])
        else:
            frame_of.append(frames[chunk])
            word_of.append(0)

    readings = [split_chunk(frame, abbreviations) for frame in frames]
    readings[NEW_LINE], readings[GAP] = (LINE, START), (OPAQUE, START)
    tokens = np.fromiter(map(ids.__getitem__, chain.from_iterable(readings)), np.uint32)
    sizes, frame_ids = np.fromiter(map(len, readings), np.int32), np.array(frame_of)
    table = _expand(tokens, sizes, frame_ids)
    words = np.repeat(np.array(word_of, np.uint32), sizes[frame_ids])
    return np.where((words > 0) & (table > UNKNOWN_ID), words, table), sizes[frame_ids]


def _expand(table: Array, lengths: Array, stream: Array) -> Array:
    """The stretch of `table` for each id of the stream, given the length of each id's stretch."""
    starts = np.cumsum(lengths) - lengths
    pieces = np.split(stream, range(_PIECE, len(stream), _PIECE))
    return np.concatenate([table.take(spans(starts.take(piece), lengths.take(piece))) for piece in pieces])


def _opaque_kinds(chunks: list[str], counts: Array, opaque: Array) -> Counter[str]:
    kinds: Counter[str] = Counter()
    for number, marks in Counter(opaque.tolist()).items():
        if chunks[number]:  # a gap or a secret has been counted already
            kind = next(kind for kind, pattern in _OPAQUE_KINDS.items() if pattern.search(chunks[number]))
            kinds[kind] += marks * int(counts[number])
    return kinds


def _sentences(tokens: Array) -> int:
    """The stretches after a START that hold a word."""
    is_word = tokens[(tokens > UNKNOWN_ID) | (tokens == _ID[START])] > UNKNOWN_ID
    return int(np.count_nonzero(is_word[1:] & ~is_word[:-1]))
