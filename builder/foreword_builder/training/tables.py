"""A model's n-gram tables as tensors: the scores that the network learns to correct."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from foreword.model.format import NEUTRAL_BACKOFF, NEVER, UNKNOWN_ID, Level, ModelFile

_CONTEXTS_AT_ONCE = 1024
_LEAST_PROBABILITY = 1e-12


class _Level(NamedTuple):
    keys: Tensor  # parent << 16 | token, sorted
    backoffs: Tensor
    starts: Tensor
    sizes: Tensor
    words: Tensor
    probabilities: Tensor


class Tables:
    """Every context's log probabilities over the first `classes` ids; UNKNOWN stands for the rest too."""

    def __init__(self, model: ModelFile, classes: int, device: torch.device) -> None:
        self._step, self._device = model.step, device
        self._unigrams = self._probabilities(model.unigrams)
        self._levels = [self._unpack(level) for level in model.levels if len(level.tokens)]
        sizes = [1, *(len(level.keys) for level in self._levels)]
        self._first_row = np.cumsum([0, *sizes]).tolist()
        self.log_probs = torch.empty(sum(sizes), classes, dtype=torch.bfloat16, device=device)
        for depth, size in enumerate(sizes):
            for contexts in torch.split(torch.arange(size, device=device), _CONTEXTS_AT_ONCE):
                rows = self._distributions(depth, contexts)
                rows[:, UNKNOWN_ID] += rows[:, classes:].sum(1)
                scores = rows[:, :classes].clamp(min=_LEAST_PROBABILITY).log()
                self.log_probs[self._first_row[depth] + contexts] = scores.bfloat16()

    def rows(self, tokens: Tensor, positions: Tensor) -> Tensor:
        """The row of `log_probs` for the longest listed context before each position."""
        rows, contexts = torch.zeros_like(positions), torch.zeros_like(positions)
        listed = torch.ones_like(positions, dtype=torch.bool)
        for depth, level in enumerate(self._levels, 1):
            keys = contexts << 16 | tokens[(positions - depth).clamp(min=0)]
            contexts = torch.searchsorted(level.keys, keys).clamp(max=len(level.keys) - 1)
            listed &= level.keys[contexts] == keys
            rows = torch.where(listed, self._first_row[depth] + contexts, rows)
        return rows

    def _distributions(self, depth: int, contexts: Tensor) -> Tensor:
        if not depth:
            return self._unigrams.repeat(len(contexts), 1)
        level = self._levels[depth - 1]
        rows = self._distributions(depth - 1, level.keys[contexts] >> 16)
        rows *= level.backoffs[contexts, None]
        sizes = level.sizes[contexts]
        row = torch.repeat_interleave(sizes)
        followers = (level.starts[contexts] - _starts(sizes))[row] + torch.arange(
            len(row), device=self._device
        )
        rows[row, level.words[followers]] = level.probabilities[followers]
        return rows

    def _unpack(self, level: Level) -> _Level:
        children, sizes = self._tensor(level.children), self._tensor(level.sizes)
        return _Level(
            keys=torch.repeat_interleave(children) << 16 | _sum_gaps(self._tensor(level.tokens), children),
            backoffs=self._probabilities(level.backoffs, NEUTRAL_BACKOFF),
            starts=_starts(sizes),
            sizes=sizes,
            words=_sum_gaps(self._tensor(level.words), sizes),
            probabilities=self._probabilities(level.costs),
        )

    def _probabilities(self, costs: Sequence[int], neutral: int = 0) -> Tensor:
        values = self._tensor(costs)
        return torch.exp((neutral - values) * self._step) * (values != NEVER)

    def _tensor(self, column: Sequence[int]) -> Tensor:
        return torch.from_numpy(np.array(memoryview(column), np.int64)).to(self._device)  # type: ignore[arg-type]


def _starts(sizes: Tensor) -> Tensor:
    return sizes.cumsum(0) - sizes


def _sum_gaps(gaps: Tensor, sizes: Tensor) -> Tensor:
    totals = gaps.cumsum(0)
    return totals - (totals - gaps)[torch.repeat_interleave(_starts(sizes), sizes)]
