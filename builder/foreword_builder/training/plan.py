"""What to train and for how long. Importing this does not need PyTorch."""

from dataclasses import dataclass, field, replace
from math import log2
from pathlib import Path

from foreword.model.steps import MARKS_PER_STEP
from foreword.tokenizer import MARKS

# The entropy in bits of a normal variable rounded to steps of one standard deviation.
_BITS_AT_UNIT_STEP = 2.08

_NETWORK_SHARE = 0.8
_NARROWEST = 16
_WORDS_PER_WEIGHT = 4
_WORDS_PER_BATCH_RUN = 25_000
_MOST_EPOCHS, _FEWEST_EPOCHS = 15.0, 3.0


@dataclass(frozen=True)
class Shape:
    tiers: tuple[tuple[int, int], ...] = ((512, 256), (3584, 160), (12288, 80), (12288, 40))  # words, width
    lstms: tuple[int, ...] = (320,)
    expert_layers: int = 2
    experts: int = 17
    expert_size: int = 256
    # The step between stored weights, in units of their row's root mean square. Coarser deflates better.
    fine: float = 0.36
    coarse: float = 0.5

    @property
    def width(self) -> int:
        return self.tiers[0][1]

    @property
    def classes(self) -> int:
        return sum(words for words, _ in self.tiers)

    @property
    def weights(self) -> int:
        return sum(height * width for height, width in self.matrices().values())

    def halved(self) -> "Shape":
        return replace(
            self,
            tiers=tuple((words, max(2, width // 4 * 2)) for words, width in self.tiers),
            lstms=tuple(size // 2 for size in self.lstms),
            expert_size=self.expert_size // 4 * 2,
        )

    def for_vocabulary(self, size: int) -> "Shape":
        tiers = []
        for words, width in self.tiers:
            if size > 0:
                tiers.append((min(words, size), width))
            size -= words
        return replace(self, tiers=tuple(tiers))

    def matrices(self) -> dict[str, tuple[int, int]]:
        width = self.width
        sizes = {f"embedding.{n}": tier for n, tier in enumerate(self.tiers)}
        sizes |= {"marks": (MARKS_PER_STEP * len(MARKS), width), "output": (width, width)}
        for n, size in enumerate(self.lstms):
            sizes |= {f"from_input.{n}": (4 * size, width), f"from_hidden.{n}": (4 * size, size)}
            sizes[f"out.{n}"] = width, size
        for n in range(self.expert_layers):
            sizes[f"router.{n}"] = self.experts, width
            sizes[f"up.{n}"] = self.experts * self.expert_size, width
            sizes[f"down.{n}"] = self.experts * width, self.expert_size
        return sizes

    def coarseness(self, name: str) -> float:
        """Weights that every step uses are kept finer than those that only some words or experts do."""
        seldom_used = name.startswith(("up", "down", "embedding")) and name != "embedding.0"
        return self.coarse if seldom_used else self.fine

    def estimated_bytes(self) -> int:
        return round(
            sum(
                height * (1 + width * (_BITS_AT_UNIT_STEP - log2(self.coarseness(name))) / 8)
                for name, (height, width) in self.matrices().items()
            )
        )


@dataclass(frozen=True)
class Plan:
    shape: Shape = Shape()
    epochs: float | None = None  # None leaves it to `fitted`
    runs_per_batch: int = 3072
    learning_rate: float = 6e-3
    dropout: float = 0.02
    quantise_from: float = 0.6  # the share of training done before weights are rounded
    seed: int = 0
    checkpoint: Path | None = field(default=None, repr=False)
    progress: bool = field(default=False, repr=False)

    def fitted(self, size: int, vocabulary: int, words: int) -> "Plan":
        """The plan scaled down, where need be, for a smaller file or for too little text."""
        shape, epochs = self.shape.for_vocabulary(vocabulary), _MOST_EPOCHS
        while shape.width > _NARROWEST and (
            shape.estimated_bytes() > _NETWORK_SHARE * size or shape.weights * _WORDS_PER_WEIGHT > words
        ):
            shape, epochs = shape.halved(), max(epochs / 2, _FEWEST_EPOCHS)
        runs = min(self.runs_per_batch, max(16, words // _WORDS_PER_BATCH_RUN))
        return replace(self, shape=shape, epochs=self.epochs or epochs, runs_per_batch=runs)

    def fine_tuning(self) -> "Plan":
        """A short, gentle run that carries on from this one's network."""
        return replace(
            self, epochs=self.epochs and self.epochs * 4 / 15, learning_rate=self.learning_rate / 2
        )
