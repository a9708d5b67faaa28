import random
from dataclasses import replace

import numpy as np
import pytest
import torch

from foreword import ForewordError, Predictor
from foreword.model import Model, matrix
from foreword.model.format import UNKNOWN_ID, decode, encode
from foreword.tokenizer import fold, tokenize
from foreword_builder.cli import main
from foreword_builder.pipeline import model_from_lines
from foreword_builder.training import trainer
from foreword_builder.training.examples import Examples
from foreword_builder.training.plan import Plan, Shape
from foreword_builder.training.tables import Tables
from foreword_builder.training.trainer import Trainer

SOUNDS = {"dog": "barked", "cat": "purred", "owl": "hooted", "cow": "mooed"}
FILLERS = ["old", "small", "quiet", "brown", "happy", "tired", "wet", "shy"]
SHAPE = Shape(tiers=((32, 32), (12, 16)), lstms=(24, 16), expert_layers=2, experts=4, expert_size=16)
PLAN = Plan(SHAPE, epochs=15, runs_per_batch=40, learning_rate=0.02)


def story(count, seed=0):
    """Lines whose last word depends on one that is too far back for a trigram."""
    rng = random.Random(seed)
    animals = rng.choices(list(SOUNDS), k=count)
    return [f"The {each}, {' '.join(rng.sample(FILLERS, 2))}, {SOUNDS[each]}." for each in animals]


def ids_of(model, text):
    ids = Model(model).vocabulary.ids
    return np.array([ids.get(fold(token), UNKNOWN_ID) for token in tokenize(text, ())], np.uint16)


def new_trainer(tables, plan):
    return Trainer(tables, [(ids_of(tables, "\n".join(story(400))), 1.0)], plan)


@pytest.fixture(scope="module")
def tables():
    torch.set_num_threads(1)
    return model_from_lines(story(400), order=3)


@pytest.fixture(scope="module")
def network(tables):
    return new_trainer(tables, PLAN).run()


def keyboard_with(tables, network):
    return Predictor(Model(decode(encode(tables._replace(network=network.export(), favours_text=False)))))


def test_the_network_uses_context_that_the_ngrams_cannot_see(tables, network):
    keyboard = keyboard_with(tables, network)
    for animal, sound in SOUNDS.items():
        assert keyboard.suggest(f"The {animal}, old wet, ", k=1) == [sound]


@pytest.mark.parametrize("before", ["", "The ", "The cat, old wet, ", 'The zebra (42) purred." (The owl, '])
def test_pure_python_computes_what_pytorch_does(tables, network, before, monkeypatch):
    # Vectors this short need finer rounding than the shipped network's.
    monkeypatch.setattr(matrix, "_RESOLUTION", 100)
    keyboard = keyboard_with(tables, network)
    dense = Tables(tables, SHAPE.classes, torch.device("cpu"))
    batch = Examples([(ids_of(tables, f"{before}dog"), 1.0)], dense).batch(torch.tensor([0]))
    with torch.no_grad():
        queries, embeddings, _ = network.cpu()(batch)
    context = keyboard.context(before)
    words = keyboard.model.vocabulary.keys[UNKNOWN_ID + 1 :]
    rows = [word if word < SHAPE.classes else UNKNOWN_ID for word in range(UNKNOWN_ID + 1, len(tables.words))]
    shifts = [context.log_prob(word) - context.rough_log_prob(word) for word in words]
    largest = max(map(abs, shifts))
    assert largest > 0.5
    # Python also rounds each vector that it multiplies.
    assert shifts == pytest.approx((embeddings @ queries[-1])[rows].tolist(), abs=0.03 * largest)
    own = slice(UNKNOWN_ID + 1, SHAPE.classes)
    listed = [context.ngram_log_prob(word) for word in keyboard.model.vocabulary.keys[own]]
    assert listed == pytest.approx(dense.log_probs[batch.table_rows[-1], own].tolist(), rel=0.01)


def test_an_interrupted_run_resumes_to_the_same_weights(tables, tmp_path, monkeypatch):
    plan = replace(PLAN, epochs=2, checkpoint=tmp_path / "saved")
    whole = new_trainer(tables, replace(plan, checkpoint=None)).run().export()
    monkeypatch.setattr(trainer, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    read, served = Examples.batch, []

    def stop_once(self, runs):
        served.append(runs)
        if len(served) == 15:
            raise KeyboardInterrupt
        return read(self, runs)

    monkeypatch.setattr(Examples, "batch", stop_once)
    with pytest.raises(KeyboardInterrupt):
        new_trainer(tables, plan).run()
    assert new_trainer(tables, plan).run().export() == whole
    assert len(served) == 21  # twenty batches, and the one that was interrupted
    with pytest.raises(ForewordError, match="other text or settings"):
        new_trainer(tables, replace(plan, epochs=3)).run()


def test_another_file_is_not_taken_for_a_checkpoint(tables, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(ForewordError, match="not a training checkpoint"):
        new_trainer(tables, replace(PLAN, checkpoint=tmp_path / "notes")).run()
    assert (tmp_path / "notes").read_text() == "mine"


def test_build_trains_only_when_asked(tmp_path):
    (tmp_path / "story.txt").write_text("\n".join(story(300)))
    build = ["build", str(tmp_path / "story.txt"), "-o", str(tmp_path / "story.msgpack"), "--size", "30KB"]
    assert main(build) == 0
    assert Model.load(tmp_path / "story.msgpack").network is None
    assert main([*build, "--network", "--epochs", "1"]) == 0
    assert Model.load(tmp_path / "story.msgpack").network is not None
    assert (tmp_path / "story.msgpack").stat().st_size <= 30_000


def test_one_command_builds_every_mode(tmp_path):
    (tmp_path / "corpus").mkdir()
    for seed, (kind, word) in enumerate({"blogs": "wrote", "news": "said", "twitter": "tweeted"}.items()):
        lines = [f"{line} She {word} so." for line in story(60, seed)]
        (tmp_path / "corpus" / f"en_US.{kind}.txt").write_text("\n".join(lines))
    assert main(["modes", str(tmp_path / "corpus"), "-o", str(tmp_path), "--network", "--epochs", "1"]) == 0
    assert Model.load(tmp_path / "general.msgpack").network is not None
    for mode, word in {"blogs": "wrote", "news": "said", "messages": "tweeted"}.items():
        assert Predictor.load(tmp_path / f"{mode}.msgpack").suggest("She ", k=1) == [word]


def test_modes_name_the_sources_that_they_need(tmp_path, capsys):
    (tmp_path / "diary.txt").write_text("Dear diary")
    assert main(["modes", str(tmp_path / "diary.txt"), "-o", str(tmp_path)]) == 1
    assert "blogs, news, twitter" in capsys.readouterr().err
