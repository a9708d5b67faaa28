"""The shuffle between map and reduce: a map task writes a sorted run, a reduce task reads a slice of each."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_ODD = np.uint64(0x9E3779B97F4A7C15)


def write_run(path: Path, keys: Array, values: Array) -> Array:
    """Store 64-bit keys in order, each with its row of values, and return the sorted keys."""
    order = np.argsort(keys)
    keys = keys[order]
    np.save(f"{path}.keys.npy", keys)
    np.save(f"{path}.values.npy", values[order])
    return keys


def open_run(path: Path) -> tuple[Array, Array]:
    """A run's keys and values. Only the parts that are used come into memory."""
    return np.load(f"{path}.keys.npy", mmap_mode="r"), np.load(f"{path}.values.npy", mmap_mode="r")


def read_range(path: Path, first: int, last: int) -> tuple[Array, Array]:
    """The entries whose keys lie from `first` to `last`, both included."""
    keys, values = open_run(path)
    part = slice(keys.searchsorted(np.uint64(first)), keys.searchsorted(np.uint64(last), "right"))
    return np.array(keys[part]), np.array(values[part])


def run_starts(values: Array) -> NDArray[np.bool_]:
    """Whether each value differs from the one before it."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def scramble(values: Array) -> Array:
    """Spread 64-bit values evenly over their range. Different values stay different, and zero stays zero."""
    scrambled: Array = values * _ODD
    scrambled ^= scrambled >> 32
    scrambled *= _ODD
    return scrambled


def spans(starts: Array, lengths: Array) -> Array:
    """The positions in each span, one span after another."""
    ends = np.cumsum(lengths, dtype=np.int64)
    positions: Array = np.repeat(starts - (ends - lengths), lengths)
    positions += np.arange(len(positions))
    return positions
