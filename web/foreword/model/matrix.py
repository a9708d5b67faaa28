"""Matrix products in pure Python, with a big integer as the vector unit.

A column of weights is one integer with a byte for each row, so adding two columns adds every row at once.
Before a byte can overflow, the sum is spread over 16-bit lanes. The arithmetic is exact.
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate, repeat
from math import floor, hypot, sqrt
from operator import and_, itemgetter, mul

from foreword.model.format import SCALES, ZERO_WEIGHT, Weights

_HEX_DIGITS = b"0123456789abcdef"
_UNSIGNED = bytes.maketrans(_HEX_DIGITS, bytes(range(16)))
_SIGNED = bytes.maketrans(_HEX_DIGITS, bytes((nibble - ZERO_WEIGHT) % 256 for nibble in range(16)))
_LARGEST_SUM = 0x7FFF
_COLUMNS_IN_A_BYTE = 0xFF // 0xF
# A vector is rounded to whole numbers with this root mean square. Coarser leaves fewer columns to add.
_RESOLUTION = 6.0
LARGEST_PROBE_ENTRY = 127
TINY = 1e-9  # added to a length, so that a vector of zeros can be rounded too


def rounded_length(width: int) -> float:
    """The length that a vector is scaled to before it is rounded."""
    # By Cauchy-Schwarz no lane overflows while a rounded vector is no longer than this.
    longest = _LARGEST_SUM / (ZERO_WEIGHT * sqrt(width)) - sqrt(width) / 2
    return min(longest, _RESOLUTION * sqrt(width))


class Rounded:
    """A vector as whole numbers, with its entries grouped by value. Several matrices may multiply it."""

    def __init__(self, vector: Sequence[float], normalise: bool = False) -> None:
        """With `normalise`, the vector counts as scaled to a root mean square of one."""
        length = rounded_length(size := len(vector))
        gain = length / (hypot(*vector) + TINY)
        self.unit = sqrt(size) / length if normalise else 1 / gain
        # Sorted, equal entries stand together. Each run of them is short enough to add its columns in a byte.
        self.pick = itemgetter(*sorted(range(size), key=vector.__getitem__))
        values = self.pick(vector)
        runs, factors, start, total = [], [], 0, 0
        while start < size:
            factor = floor(values[start] * gain + 0.5)
            end = bisect_left(values, (factor + 0.5) / gain, start + 1)
            if factor:
                if end > start + _COLUMNS_IN_A_BYTE:
                    end = start + _COLUMNS_IN_A_BYTE
                runs.append((start, end))
                factors.append(factor)
                total += factor * (end - start)
            start = end
        self.runs, self.factors, self.total = runs, factors, total


class Matrix:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.height, self.width = weights.shape
        self._lanes = (self.height + 1) // 2

    def split(self, parts: int) -> list["Matrix"]:
        """The matrix cut into equal bands of rows."""
        scales, nibbles = self.weights
        rows, size = len(scales) // parts, len(nibbles) // parts
        return [
            Matrix(Weights(scales[n * rows : (n + 1) * rows], nibbles[n * size : (n + 1) * size]))
            for n in range(parts)
        ]

    def select(self, rows: Sequence[int]) -> "Matrix":
        scales = bytes(map(self.weights.scales.__getitem__, rows))
        return Matrix(Weights(scales, b"".join(map(self.packed_row, rows))))

    def packed_row(self, index: int) -> bytes:
        size = self.width // 2
        return self.weights.nibbles[index * size : (index + 1) * size]

    def scale(self, index: int) -> float:
        return SCALES[self.weights.scales[index]]

    def row(self, index: int) -> list[float]:
        scale, digits = self.scale(index), self.packed_row(index).hex().encode()
        return [scale * weight for weight in memoryview(digits.translate(_SIGNED)).cast("b")]

    def times(self, vector: Rounded) -> list[float]:
        unit = vector.unit
        return [unit * scale * total for total, scale in zip(self.sums(vector), self.scales, strict=True)]

    def add_product(self, onto: Sequence[float], vector: Rounded) -> list[float]:
        unit, terms = vector.unit, zip(onto, self.sums(vector), self.scales, strict=True)
        return [x + unit * scale * total for x, total, scale in terms]

    def sums(self, vector: Rounded) -> memoryview:
        """The product before scaling: row n of it is `sums[n] * vector.unit * scales[n]`."""
        # Columns that share a factor are added first: adding costs half as much as multiplying too.
        columns, factors = vector.pick(self._columns), vector.factors
        parts = [sum(columns[start + 1 : end], columns[start]) for start, end in vector.runs]
        both = sum(map(mul, parts, factors))
        low = sum(map(mul, map(and_, parts, repeat(self._low_bytes)), factors))
        # Lifting each lane by half its range undoes the borrows; flipping that bit back restores the sign.
        top_bits, size = self._top_bits, 2 * self._lanes
        lift = top_bits - ZERO_WEIGHT * vector.total * self._ones
        first, second = low + lift ^ top_bits, (both - low >> 8) + lift ^ top_bits
        lanes = memoryview(first.to_bytes(size, "little") + second.to_bytes(size, "little"))
        return lanes.cast("h")[: self.height]

    @cached_property
    def scales(self) -> list[float]:
        return [SCALES[scale] for scale in self.weights.scales]

    @cached_property
    def _ones(self) -> int:
        return int.from_bytes(b"\x01\x00" * self._lanes, "little")

    @cached_property
    def _top_bits(self) -> int:
        return self._ones << 15

    @cached_property
    def _low_bytes(self) -> int:
        return 0xFF * self._ones

    @cached_property
    def _columns(self) -> list[int]:
        """The first half of the rows is in the lanes' low bytes, and the second in their high bytes."""
        weights = self.weights.nibbles.hex().encode().translate(_UNSIGNED)
        lanes, middle = bytearray(self.height), self._lanes * self.width
        columns = []
        for column in range(self.width):
            lanes[::2] = weights[column : middle : self.width]
            lanes[1::2] = weights[middle + column :: self.width]
            columns.append(int.from_bytes(lanes, "little"))
        return columns


def may_reach(sums: memoryview, least: float) -> bytes:
    """Whether each sum may be `least` or more, judged by its high byte alone, which is quick."""
    high = floor(min(max(least, -_LARGEST_SUM), _LARGEST_SUM)) >> 8
    reaches = bytes(128 + high).ljust(256, b"\1")  # from -128 up
    return sums.tobytes()[1::2].translate(reaches[128:] + reaches[:128])


# A probe's entries are signed bytes. Each mask picks the pairs of bits, one of a weight and one of an entry,
# whose product is worth the same; the sign bit's pairs count against the rest.
_PROBE_PAIRS = [
    *((2**power, [power - bit if 0 <= power - bit < 7 else None for bit in range(4)]) for power in range(10)),
    *((-(2 ** (7 + only)), [7 if bit == only else None for bit in range(4)]) for only in range(4)),
]
_PROBE_WORTHS = [worth for worth, _ in _PROBE_PAIRS]


@cache
def _mask_digits() -> list[bytes]:
    """For each mask, the hex digit that each entry puts over its weight."""
    tables = []
    for _, bits in _PROBE_PAIRS:
        digits = [0]
        for its in range(8):  # each bit of an entry doubles the table
            worth = 1 << bits.index(its) if its in bits else 0
            digits += [digit | worth for digit in digits]
        tables.append(bytes(map(_HEX_DIGITS.__getitem__, digits)))
    return tables


class Probe:
    """A vector to multiply single rows by. It counts bits in the packed row, so no weight is unpacked."""

    def __init__(self, vector: Sequence[float]) -> None:
        self._unit = (max(map(abs, vector)) + TINY) / LARGEST_PROBE_ENTRY
        entries = array("b", [floor(value / self._unit + 0.5) for value in vector])
        self._totals = list(accumulate(entries, initial=0))
        masks = (bytes.fromhex(entries.tobytes().translate(digits).decode()) for digits in _mask_digits())
        self._masks = [int.from_bytes(mask, "little") for mask in masks]

    def times_row(self, matrix: Matrix, index: int) -> float:
        """The product with a row; a narrower row meets only the vector's first entries."""
        row = int.from_bytes(matrix.packed_row(index), "little")
        total: int = sum(map(mul, _PROBE_WORTHS, map(int.bit_count, map(row.__and__, self._masks))))
        return (total - ZERO_WEIGHT * self._totals[matrix.width]) * matrix.scale(index) * self._unit
