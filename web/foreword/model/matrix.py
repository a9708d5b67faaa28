"""Matrix products in pure Python, with a big integer as the vector unit.

A column of weights is one integer with a 16-bit lane for each row, so adding two columns adds every row
at once. The arithmetic is exact, and only the final sums need to fit their lanes.
"""

from array import array
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate
from math import floor, hypot, sqrt
from operator import mul

from foreword.model.format import SCALES, ZERO_WEIGHT, Weights

_HEX_DIGITS = b"0123456789abcdef"
_UNSIGNED = bytes.maketrans(_HEX_DIGITS, bytes(range(16)))
_SIGNED = bytes.maketrans(_HEX_DIGITS, bytes((nibble - ZERO_WEIGHT) % 256 for nibble in range(16)))
_LARGEST_SUM = 0x7FFF
# A vector is rounded to whole numbers with this root mean square. Coarser leaves fewer columns to add.
_RESOLUTION = 6.0


class Matrix:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.height, self.width = weights.shape
        # By Cauchy-Schwarz no lane overflows while a rounded vector is no longer than this.
        longest = _LARGEST_SUM / (ZERO_WEIGHT * sqrt(self.width)) - sqrt(self.width) / 2
        self._rounded_length = min(longest, _RESOLUTION * sqrt(self.width))

    def split(self, parts: int) -> list["Matrix"]:
        """The matrix cut into equal bands of rows."""
        scales, nibbles = self._weights
        rows, size = len(scales) // parts, len(nibbles) // parts
        return [
            Matrix(Weights(scales[n * rows : (n + 1) * rows], nibbles[n * size : (n + 1) * size]))
            for n in range(parts)
        ]

    def select(self, rows: Sequence[int]) -> "Matrix":
        scales = bytes(map(self._weights.scales.__getitem__, rows))
        return Matrix(Weights(scales, b"".join(map(self.packed_row, rows))))

    def packed_row(self, index: int) -> bytes:
        size = self.width // 2
        return self._weights.nibbles[index * size : (index + 1) * size]

    def scale(self, index: int) -> float:
        return SCALES[self._weights.scales[index]]

    def row(self, index: int) -> list[float]:
        scale, digits = self.scale(index), self.packed_row(index).hex().encode()
        return [scale * weight for weight in memoryview(digits.translate(_SIGNED)).cast("b")]

    def times(self, vector: Sequence[float], normalise: bool = False) -> list[float]:
        sums, unit = self.sums(vector, normalise)
        return [unit * scale * total for total, scale in zip(sums, self.scales, strict=True)]

    def add_product(self, onto: Sequence[float], vector: Sequence[float]) -> list[float]:
        sums, unit = self.sums(vector)
        return [x + unit * scale * total for x, total, scale in zip(onto, sums, self.scales, strict=True)]

    def sums(self, vector: Sequence[float], normalise: bool = False) -> tuple[Sequence[int], float]:
        """The product before scaling: row n of it is `sums[n] * unit * scales[n]`.

        With `normalise`, the vector counts as scaled to a root mean square of one.
        """
        gain = self._rounded_length / (hypot(*vector) + 1e-9)
        unit = sqrt(self.width) / self._rounded_length if normalise else 1 / gain
        # Columns that share a factor are added first: adding costs half as much as multiplying too.
        groups: dict[int, int] = {}
        above, below = 0.5 / gain, -0.5 / gain
        for value, column in zip(vector, self._columns, strict=True):
            if value > above:
                factor = floor(value * gain + 0.5)
                groups[factor] = groups[factor] + column if factor in groups else column
            elif value < below:
                factor = floor(0.5 - value * gain)
                groups[factor] = groups[factor] - column if factor in groups else -column
        # Lifting each lane by half its range undoes the borrows; flipping that bit back restores the sign.
        total = sum(map(mul, groups, groups.values()), self._top_bits) ^ self._top_bits
        return memoryview(total.to_bytes(2 * self.height, "little")).cast("h"), unit

    @cached_property
    def scales(self) -> list[float]:
        return [SCALES[scale] for scale in self._weights.scales]

    @cached_property
    def _top_bits(self) -> int:
        return int.from_bytes(b"\x00\x80" * self.height, "little")

    @cached_property
    def _columns(self) -> list[int]:
        zeros = int.from_bytes(bytes([ZERO_WEIGHT, 0]) * self.height, "little")
        weights = self._weights.nibbles.hex().encode().translate(_UNSIGNED)
        lanes = bytearray(2 * self.height)
        columns = []
        for column in range(self.width):
            lanes[::2] = weights[column :: self.width]
            columns.append(int.from_bytes(lanes, "little") - zeros)
        return columns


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
    return [
        bytes(
            _HEX_DIGITS[sum([(entry >> its & 1) << bit for bit, its in enumerate(bits) if its is not None])]
            for entry in range(256)
        )
        for _, bits in _PROBE_PAIRS
    ]


class Probe:
    """A vector to multiply single rows by. It counts bits in the packed row, so no weight is unpacked."""

    def __init__(self, vector: Sequence[float]) -> None:
        self._unit = (max(map(abs, vector)) + 1e-9) / 127
        entries = array("b", [floor(value / self._unit + 0.5) for value in vector])
        self._totals = list(accumulate(entries, initial=0))
        masks = (bytes.fromhex(entries.tobytes().translate(digits).decode()) for digits in _mask_digits())
        self._masks = [int.from_bytes(mask, "little") for mask in masks]

    def times_row(self, matrix: Matrix, index: int) -> float:
        """The product with a row; a narrower row meets only the vector's first entries."""
        row = int.from_bytes(matrix.packed_row(index), "little")
        total: int = sum(map(mul, _PROBE_WORTHS, map(int.bit_count, map(row.__and__, self._masks))))
        return (total - ZERO_WEIGHT * self._totals[matrix.width]) * matrix.scale(index) * self._unit
