"""The training loop, with progress, checkpoints and resume."""

import io
import time
import warnings
import zlib
from collections.abc import Iterable
from itertools import islice
from math import ceil

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from foreword.errors import ForewordError
from foreword.files import write_atomically
from foreword.model.format import ModelFile, encode
from foreword_builder.training.examples import Batch, Examples, Shard
from foreword_builder.training.network import Network
from foreword_builder.training.plan import Plan
from foreword_builder.training.tables import Tables

_CHECKPOINT_VERSION = 1
_SECONDS_BETWEEN_CHECKPOINTS = 30
_WARM_UP_BATCHES = 100
# Each step scores the whole vocabulary, so a batch is taken in parts that fit the memory at hand.
_RUNS_AT_ONCE = {"cuda": 4096, "cpu": 128}
_BALANCE_WEIGHT = 0.01
# Holding the scores' total near one spares the keyboard a sum over the whole vocabulary.
_NORMALISING_WEIGHT = 0.05


class Trainer:
    """Trains a network to correct `model`'s tables, on a GPU if there is one."""

    def __init__(
        self, model: ModelFile, shards: Iterable[Shard], plan: Plan, start: Network | None = None
    ) -> None:
        self._plan = plan
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(plan.seed)
        torch.set_float32_matmul_precision("high")
        self.network = Network(plan.shape).to(self._device)
        if start:
            self.network.load_state_dict(start.state_dict())
            self.network.use_scales(start.scales)
        self._tables = Tables(model, self.network.shape.classes, self._device)
        self._examples = Examples(shards, self._tables)
        self._batches = ceil(
            (plan.epochs or 1) * max(1.0, self._examples.runs_per_epoch / plan.runs_per_batch)
        )
        self._done = 0
        self._optimisers = _optimisers(self.network)
        self._job = f"{plan} {self._batches} {zlib.crc32(encode(model))}"

    def run(self) -> Network:
        self._resume()
        draws = self._examples.draw(self._plan.runs_per_batch, self._plan.seed)
        saved = time.monotonic()
        bar = tqdm(
            desc="training",
            initial=self._done,
            total=self._batches,
            unit="batch",
            disable=not self._plan.progress,
        )
        with bar, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "RNN module weights are not part of single contiguous chunk")
            for runs in islice(draws, self._done, self._batches):
                loss = self._learn(runs)
                bar.update()
                if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                    bar.set_postfix(loss=f"{loss:.3f}")
                    self._save()
                    saved = time.monotonic()
        self._save()
        return self.network

    def _losses(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The cross-entropy of the tables and the network together, and the penalty to add to it."""
        with torch.autocast(self._device.type, torch.bfloat16, enabled=self._device.type == "cuda"):
            queries, embeddings, imbalance = self.network(batch, self._plan.dropout)
        table = self._tables.log_probs
        scores = table.index_select(0, batch.table_rows).to(queries.dtype)
        log_probs = scores.addmm_(queries, embeddings.to(queries.dtype).T).log_softmax(1)
        hits = log_probs.gather(1, batch.targets[:, None])[:, 0].float()
        shifts = (queries * functional.embedding(batch.targets, embeddings)).sum(1)
        log_totals = shifts + table[batch.table_rows, batch.targets] - hits
        return -hits.mean(), _BALANCE_WEIGHT * imbalance + _NORMALISING_WEIGHT * log_totals.square().mean()

    def _learn(self, runs: Tensor) -> Tensor:
        torch.manual_seed(self._plan.seed + self._done)  # so that a resumed run drops out the same units
        share_done = self._done / self._batches
        if not self.network.scales and (self._done + 1) / self._batches >= self._plan.quantise_from:
            self.network.begin_quantising()
        warmth = min(1.0, (self._done + 1) / min(_WARM_UP_BATCHES, self._batches / 10))
        for part in torch.split(runs, _RUNS_AT_ONCE[self._device.type]):
            loss, penalty = self._losses(self._examples.batch(part))
            torch.autograd.backward((loss + penalty) * (len(part) / len(runs)))
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = self._plan.learning_rate * warmth * (1 - share_done)
            optimiser.step()
            optimiser.zero_grad()
        self._done += 1
        return loss.detach()

    def _save(self) -> None:
        if self._plan.checkpoint:
            state = {
                "version": _CHECKPOINT_VERSION,
                "job": self._job,
                "done": self._done,
                "weights": self.network.state_dict(),
                "scales": self.network.scales,
                "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
            }
            torch.save(state, data := io.BytesIO())
            write_atomically(self._plan.checkpoint, data.getvalue())

    def _resume(self) -> None:
        path = self._plan.checkpoint
        if not path or not path.exists():
            return
        try:
            state = torch.load(path, self._device, weights_only=True)
            job = state["version"], state["job"]
        except Exception as error:  # torch.load names no errors of its own
            raise ForewordError(f"{path}: not a training checkpoint, or damaged") from error
        if job != (_CHECKPOINT_VERSION, self._job):
            raise ForewordError(f"{path}: this checkpoint is from other text or settings; name another file")
        self._done = state["done"]
        self.network.load_state_dict(state["weights"])
        self.network.use_scales(state["scales"])
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)


def _optimisers(network: Network) -> list[torch.optim.Optimizer]:
    """Muon for the layers, which it trains in fewer steps; AdamW for tables whose rows are unrelated."""
    tables: list[Tensor] = []
    layers: list[Tensor] = []
    for name, weight in network.weights.items():
        (tables if name.startswith(("embedding", "marks", "router")) else layers).append(weight)
    return [
        torch.optim.Muon(layers, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(tables, betas=(0.9, 0.99), eps=1e-10, weight_decay=0.03),
    ]
