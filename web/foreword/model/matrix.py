"""Matrix products in pure Python, with a big integer as the vector unit.

A column of weights is one integer with a 16-bit lane for each row, so adding two columns adds every row
at once. The arithmetic is exact, and only the final sums need to fit their lanes.
"""

import sys
from collections.abc import Sequence
from functools import cached_property
from math import floor, sqrt
from operator import mul

from foreword.model.format import SCALES, ZERO_WEIGHT, Weights

if sys.version_info >= (3, 12):
    from math import sumprod as dot
else:

    def dot(left: Sequence[float], right: Sequence[float]) -> float:
        return sum(map(mul, left, right))  # type: ignore[no-any-return]


_HEX_DIGITS = b"0123456789abcdef"
_UNSIGNED = bytes.maketrans(_HEX_DIGITS, bytes(range(16)))
_SIGNED = bytes.maketrans(_HEX_DIGITS, bytes((nibble - ZERO_WEIGHT) % 256 for nibble in range(16)))
_LARGEST_SUM = 0x7FFF


def normalised(vector: Sequence[float]) -> list[float]:
    """The vector scaled to a root mean square of one."""
    factor = 1 / sqrt(dot(vector, vector) / len(vector) + 1e-6)
    return [value * factor for value in vector]


class Matrix:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.height, self.width = weights.shape

    def split(self, parts: int) -> list["Matrix"]:
        """The matrix cut into equal bands of rows."""
        scales, nibbles = self._weights
        rows, size = len(scales) // parts, len(nibbles) // parts
        return [
            Matrix(Weights(scales[n * rows : (n + 1) * rows], nibbles[n * size : (n + 1) * size]))
            for n in range(parts)
        ]

    def row(self, index: int) -> tuple[float, Sequence[int]]:
        """One row's scale and its whole-number weights."""
        size = self.width // 2
        digits = self._weights.nibbles[index * size : (index + 1) * size].hex().encode()
        return SCALES[self._weights.scales[index]], memoryview(digits.translate(_SIGNED)).cast("b")

    def times(self, vector: Sequence[float]) -> list[float]:
        sums, unit = self.sums(vector)
        return [total * scale * unit for total, scale in zip(sums, self.scales, strict=True)]

    def sums(self, vector: Sequence[float]) -> tuple[Sequence[int], float]:
        """The product before scaling: row n of it is `sums[n] * unit * scales[n]`."""
        # By Cauchy-Schwarz no lane overflows while the rounded vector is no longer than this.
        longest = _LARGEST_SUM / (ZERO_WEIGHT * sqrt(self.width)) - sqrt(self.width) / 2
        gain = longest / (sqrt(dot(vector, vector)) + 1e-9)
        # Columns that share a factor are added first: adding costs half as much as multiplying too.
        groups: dict[int, int] = {}
        for value, column in zip(vector, self._columns, strict=True):
            factor = floor(value * gain + 0.5)
            if factor > 0:
                groups[factor] = groups[factor] + column if factor in groups else column
            elif factor:
                groups[-factor] = groups[-factor] - column if -factor in groups else -column
        # Lifting each lane by half its range undoes the borrows; flipping that bit back restores the sign.
        total = sum(map(mul, groups, groups.values()), self._top_bits) ^ self._top_bits
        return memoryview(total.to_bytes(2 * self.height, "little")).cast("h"), 1 / gain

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
