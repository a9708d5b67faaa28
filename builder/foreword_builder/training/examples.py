"""Token streams as the network reads them: runs of steps, each with the word that came next."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pack_padded_sequence

from foreword.model.format import UNKNOWN_ID
from foreword.model.steps import LINE_ID, LONGEST_RUN, MARKS_PER_STEP, NO_MARK
from foreword_builder.training.tables import Tables

# Whole lines of token ids, and how many times an epoch reads each of them on average.
Shard = tuple[NDArray[np.uint16], float]


class Batch(NamedTuple):
    """Steps in the order of a packed sequence: every run's first, then every second, and so on."""

    words: Tensor
    marks: Tensor
    targets: Tensor
    table_rows: Tensor
    runs_by_step: Tensor


class Examples:
    def __init__(self, shards: Iterable[Shard], tables: Tables) -> None:
        steps, lengths, weights = [], [], []
        for tokens, weight in shards:
            shard_steps, shard_lengths = _read(torch.from_numpy(tokens.astype(np.int64)), tables)
            steps.append(shard_steps)
            lengths.append(shard_lengths)
            weights.append(torch.full((len(shard_lengths),), weight))
        self._steps, self._lengths, self._weights = map(torch.cat, (steps, lengths, weights))
        self._starts = self._lengths.cumsum(0) - self._lengths
        self.runs_per_epoch = float(self._weights.sum())

    def __len__(self) -> int:
        return len(self._lengths)

    def draw(self, runs_per_batch: int, seed: int) -> Iterator[Tensor]:
        """The runs of each batch, shuffled anew for each epoch, without end."""
        generator = torch.Generator().manual_seed(seed)
        while True:
            copies = (self._weights + torch.rand(len(self), generator=generator)).long()
            runs = torch.repeat_interleave(copies)
            if len(runs):
                shuffled = runs[torch.randperm(len(runs), generator=generator)]
                yield from shuffled.tensor_split(max(1, len(runs) // runs_per_batch))

    def batch(self, runs: Tensor) -> Batch:
        lengths, order = self._lengths[runs].sort(descending=True, stable=True)
        positions = pack_padded_sequence(
            self._starts[runs[order]] + torch.arange(LONGEST_RUN)[:, None], lengths
        )
        steps = self._steps[positions.data.to(self._steps.device, non_blocking=True)].long()
        return Batch(steps[:, 0], steps[:, 3:], steps[:, 1], steps[:, 2], positions.batch_sizes)


def _read(tokens: Tensor, tables: Tables) -> tuple[Tensor, Tensor]:
    """For each word: the step before it, the word and its table row; and the lengths of the runs."""
    classes, device = tables.log_probs.shape[1], tables.log_probs.device
    tokens = tokens.to(device)
    is_word = tokens >= UNKNOWN_ID
    carriers = torch.nonzero(is_word | (tokens == LINE_ID))[:, 0]
    predicted = is_word[carriers[1:]]
    previous, positions = carriers[:-1][predicted], carriers[1:][predicted]
    known = torch.where(tokens < classes, tokens, UNKNOWN_ID)
    marks = [
        torch.where(positions - back > previous, tokens[(positions - back).clamp(min=0)], NO_MARK)
        for back in range(1, MARKS_PER_STEP + 1)
    ]
    steps = torch.stack([known[previous], known[positions], tables.rows(tokens, positions), *marks], 1)
    opens_line = tokens[previous] == LINE_ID
    in_line = torch.arange(len(steps), device=device) - torch.nonzero(opens_line)[opens_line.cumsum(0) - 1, 0]
    starts = torch.nonzero(in_line % LONGEST_RUN == 0)[:, 0].cpu()
    return steps.int(), torch.diff(starts, append=torch.tensor([len(steps)]))
