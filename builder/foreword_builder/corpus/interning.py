"""Splitting text at white space and numbering the distinct chunks, without a Python object for each."""

import zlib

import numpy as np

from foreword_builder.runs import Array, run_starts, scramble, spans

# Chunk ids that stand for no text. A gap keeps apart the words on either side of what was dropped.
NEW_LINE, GAP = 0, 1

_FIRST_BYTES = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)
_LONG_CHUNK = 64
_PLACE_BITS = 26
_PIECE_BYTES = 2**18  # stays in the processor's cache


def intern(text: bytes) -> tuple[list[str], Array]:
    """The distinct chunks of some lines of UTF-8, and their ids in order. NEW_LINE opens each line."""
    # Reading has removed every NUL, so it is free to stand for a line feed.
    data = b"".join([b" \0 ", text.replace(b"\n", b" \0 "), b" " * 8])
    starts, lengths, keys = _chunks(data)

    # Sorting plain integers is several times quicker than finding their order, so each carries its place.
    order = keys >> _PLACE_BITS << _PLACE_BITS
    order |= np.arange(len(keys), dtype=np.uint32)
    order.sort()
    order = order.view(np.int64)
    order &= 2**_PLACE_BITS - 1
    is_new = run_starts(keys.take(order))
    stream = np.empty(len(keys), np.uint32)
    stream[order] = np.cumsum(is_new, dtype=np.uint32) + GAP
    ends_line = keys == 0
    stream[ends_line] = NEW_LINE

    firsts = order[is_new]
    distinct = np.frombuffer(data, np.uint8)[spans(starts[firsts], lengths[firsts] + 1)].tobytes()
    chunks = b"\n".join([b"", b"", *distinct.split()]).decode().split("\n")
    return chunks, stream[:-1][~(ends_line[:-1] & ends_line[1:])]


def _chunks(data: bytes) -> tuple[Array, Array, Array]:
    """Where each chunk starts, its length, and a 64-bit hash of it that is zero for NUL."""
    characters = np.frombuffer(data, np.uint8)
    pieces = []
    start = 0
    while start < len(data) - 1:
        end = data.index(b" ", min(start + _PIECE_BYTES, len(data) - 1))
        piece = characters[start : end + 1]
        is_space = (piece == ord(" ")) | (piece - ord("\t") <= ord("\r") - ord("\t"))
        edges = np.flatnonzero(is_space[:-1] != is_space[1:]) + (start + 1)
        starts, lengths = edges[::2], edges[1::2] - edges[::2]
        pieces.append((starts.astype(np.int32), lengths.astype(np.int32), _hashes(data, starts, lengths)))
        start = end
    starts, lengths, keys = map(np.concatenate, zip(*pieces, strict=True))
    return starts, lengths, keys


def _hashes(data: bytes, starts: Array, lengths: Array) -> Array:
    eight_bytes = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    keys = scramble(eight_bytes[starts] & _FIRST_BYTES.take(lengths, mode="clip"))
    longer, done = np.flatnonzero(lengths > 8), 8
    while len(longer) and done < _LONG_CHUNK:
        more = eight_bytes[starts[longer] + done] & _FIRST_BYTES.take(lengths[longer] - done, mode="clip")
        keys[longer] = scramble(keys[longer] ^ more)
        done += 8
        longer = longer[lengths[longer] > done]
    for chunk in longer.tolist():
        keys[chunk] ^= zlib.crc32(data[starts[chunk] : starts[chunk] + lengths[chunk]])
    return keys
