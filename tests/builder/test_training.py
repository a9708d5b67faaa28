import random
import re
from dataclasses import replace

import numpy as np
import pytest
import torch

from foreword import ForewordError, Predictor
from foreword.model import Model, matrix
from foreword.model.format import UNKNOWN_ID, decode, encode
from foreword.model.shape import Shape
from foreword.model.steps import anchored_run
from foreword.tokenizer import fold, tokenize
from foreword_builder.cli import main
from foreword_builder.corpus.options import CorpusOptions
from foreword_builder.corpus.prepare import prepare
from foreword_builder.corpus.sources import text_source
from foreword_builder.pipeline import model_from_lines
from foreword_builder.training import trainer
from foreword_builder.training.examples import Examples
from foreword_builder.training.network import Network
from foreword_builder.training.plan import Plan
from foreword_builder.training.tables import Tables
from foreword_builder.training.trainer import Trainer
from foreword_builder.training.validation import hold_out

SOUNDS = {"dog": "barked", "cat": "purred", "owl": "hooted", "cow": "mooed"}
FILLERS = ["old", "small", "quiet", "brown", "happy", "tired", "wet", "shy"]
SHAPE = Shape(tiers=((32, 32), (12, 16)), lstms=(24, 16), experts=((4, 16), (3, 8)))
PLAN = Plan(SHAPE, epochs=15, runs_per_batch=40, learning_rate=0.02)


def story(count, seed=0):
    """Lines whose last word depends on one that is too far back for a trigram."""
    rng = random.Random(seed)
    animals = rng.choices(list(SOUNDS), k=count)
    return [f"The {each}, {' '.join(rng.sample(FILLERS, 2))}, {SOUNDS[each]}." for each in animals]


def ids_of(model, text):
    return np.array(
        [model.vocabulary.ids.get(fold(token), UNKNOWN_ID) for token in tokenize(text, ())], np.uint16
    )


def new_trainer(file, plan, lines=None):
    training, held_out = (
        ids_of(Model(file), "\n".join(each)) for each in (lines or story(400), story(40, 1))
    )
    return Trainer(file, [(training, 1.0)], [(held_out, 1.0)], plan)


def examples_of(model, text):
    tables = Tables(model.file, model.network.shape.classes, torch.device("cpu"))
    return Examples([(ids_of(model, text), 1.0)], tables), tables


@pytest.fixture(scope="module")
def tables():
    torch.set_num_threads(1)
    return model_from_lines(story(400), order=3)


@pytest.fixture(scope="module")
def network(tables):
    return new_trainer(tables, PLAN).run()


@pytest.fixture(scope="module")
def trained(tables, network):
    return decode(encode(tables._replace(network=network, favours_text=False)))


@pytest.fixture(scope="module")
def shipped():
    model = Model.load()
    network = Network(model.network.shape)
    network.load(model.file.network)
    return model, network


def test_the_network_uses_context_that_the_ngrams_cannot_see(trained):
    keyboard = Predictor(Model(trained))
    for animal, sound in SOUNDS.items():
        assert keyboard.suggest(f"The {animal}, old wet, ", k=1) == [sound]


def shifts_both_ways(model, network, before):
    """What PyTorch and the engine add to each word's score after a text, in which lines read on."""
    examples, _ = examples_of(model, f"{before}dog".replace("\n", " "))
    with torch.no_grad():
        queries, embeddings, _ = network(examples.batch(torch.tensor([len(examples) - 1])))
    context = Predictor(model).context(before)
    words = [word for word in range(UNKNOWN_ID + 1, len(model.file.words)) if word < 3000 or word % 50 == 0]
    keys = model.vocabulary.keys
    words = [word for word in words if keys[word] not in context.tokens]  # those are lifted too
    engine = [context.log_prob(keys[word]) - context.rough_log_prob(keys[word]) for word in words]
    rows = [word if word < network.shape.classes else UNKNOWN_ID for word in words]
    return (embeddings @ queries[-1])[rows].numpy(), np.array(engine)


def test_the_shipped_network_computes_what_pytorch_does(shipped):
    texts = ["", "The ", 'The zebra (42) purred." (The owl, ', "It was late.\nThanks for the "]
    texts += [f"{' '.join(story(count))} We went to " for count in (3, 11, 14, 25)]
    pairs = [shifts_both_ways(*shipped, text) for text in texts]
    errors = sorted(np.std(exact - engine) / np.std(exact) for exact, engine in pairs)
    # The engine rounds each vector that it multiplies, and now and then that changes its choice of expert.
    assert errors[len(errors) // 2] < 0.15, errors
    assert errors[-1] < 0.35, errors


@pytest.mark.parametrize("before", ["", "The ", "The cat, old wet, ", 'The zebra (42) purred." (The owl, '])
@pytest.mark.parametrize(("resolution", "tolerance"), [(matrix._RESOLUTION, 0.2), (100, 0.03)])
def test_another_shape_computes_what_pytorch_does(trained, before, resolution, tolerance, monkeypatch):
    """Finer rounding than the engine's shows up smaller faults."""
    monkeypatch.setattr(matrix, "_RESOLUTION", resolution)
    network = Network(SHAPE)
    network.load(trained.network)
    exact, engine = shifts_both_ways(Model(trained), network, before)
    assert np.std(exact - engine) < tolerance * np.std(exact)


def test_a_batch_gets_the_engines_ngram_scores(shipped):
    model, text = shipped[0], 'At the end of the day, Zorblat said: "I would like to" 42 times'
    examples, tables = examples_of(model, text)
    rows = tables.log_probs(examples.batch(torch.tensor([0])).contexts)
    tokens = ids_of(model, text).tolist()
    histories = [tokens[:position] for position, token in enumerate(tokens) if token >= UNKNOWN_ID]
    for row, history in zip(rows, histories, strict=True):
        scores = np.array(list(map(model.ngrams.after(history).log_prob, range(len(model.file.words)))))
        scores[UNKNOWN_ID] = np.logaddexp.reduce([scores[UNKNOWN_ID], *scores[tables.classes :]])
        np.testing.assert_allclose(row[UNKNOWN_ID:], scores[UNKNOWN_ID : tables.classes], atol=1e-3)


def test_training_cuts_the_context_where_the_engine_does(shipped):
    lines = [" ".join(story(30)), "42", " ".join(FILLERS * 20), "Hello"]
    examples, _ = examples_of(shipped[0], "\n".join(lines))
    in_training = []
    for run in range(len(examples)):
        batch = examples.batch(torch.tensor([run]))
        steps = [
            (word, *marks) for word, marks in zip(batch.words.tolist(), batch.marks.tolist(), strict=True)
        ]
        in_training += [tuple(steps[: length + 1]) for length in range(len(steps))]
    in_typing = [
        anchored_run(tokens[:position], whole=True)
        for tokens in (ids_of(shipped[0], line).tolist() for line in lines)
        for position, token in enumerate(tokens)
        if token >= UNKNOWN_ID
    ]
    assert in_training == in_typing


def test_no_batches_give_back_the_shipped_weights(shipped):
    file = shipped[0].file
    assert new_trainer(file, Plan(epochs=0), story(2)).run() == file.network


def test_training_further_improves_the_held_out_figure(tables):
    begun = tables._replace(network=new_trainer(tables, replace(PLAN, epochs=1)).run())
    further = tables._replace(network=new_trainer(begun, PLAN).run())
    before, after = (new_trainer(file, PLAN).validate().perplexity for file in (begun, further))
    assert after < 0.9 * before


def test_weights_that_do_worse_on_held_out_lines_are_not_kept(trained):
    misleading = [line.replace("barked", "mooed").replace("purred", "hooted") for line in story(400)]
    assert new_trainer(trained, replace(PLAN, epochs=3), misleading).run() == trained.network


def test_held_out_lines_are_neither_trained_on_nor_counted(tmp_path):
    lines = [f"{first} {second}" for first in FILLERS for second in FILLERS]
    sources = [text_source("pairs", lines), text_source("spared", story(60))]
    corpus, counted = prepare(sources, tmp_path, CorpusOptions(min_count=1)), []
    split = hold_out(corpus, counted.append, {"spared"})
    assert counted == [split.training]
    held_out = dict(split.held_out)
    held, trained, every = (
        set(map(tuple, tokens.reshape(-1, 4).tolist()))
        for tokens in (held_out["pairs"], split.training.tokens("pairs"), corpus.tokens("pairs"))
    )
    assert (len(held), len(held_out["spared"])) == (3, 0)
    assert trained == every - held


def test_an_interrupted_run_resumes_to_the_same_weights(tables, tmp_path, monkeypatch):
    plan = replace(PLAN, epochs=2, checkpoint=tmp_path / "saved")
    whole = new_trainer(tables, replace(plan, checkpoint=None)).run()
    monkeypatch.setattr(trainer, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    read, served = Trainer._learn, []

    def stop_once(self, runs):
        served.append(runs)
        if len(served) == 15:
            raise KeyboardInterrupt
        return read(self, runs)

    monkeypatch.setattr(Trainer, "_learn", stop_once)
    with pytest.raises(KeyboardInterrupt):
        new_trainer(tables, plan).run()
    assert new_trainer(tables, plan).run() == whole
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


def test_build_carries_on_from_a_model(trained, tmp_path, capsys):
    start, made, text = tmp_path / "start.msgpack", tmp_path / "made.msgpack", tmp_path / "story.txt"
    start.write_bytes(encode(trained._replace(notice="Made from stories.")))
    text.write_text("\n".join(f"{line} New words." for line in story(200, 2) if "owl" not in line))
    build = ["build", str(text), "-o", str(made), "--language=en", "--from", str(start)]
    assert main([*build, "--network", "--epochs=0"]) == 0
    file = Model.load(made).file
    assert (file.network, file.notice) == (trained.network, "Made from stories.")
    assert list(map(fold, file.words[: SHAPE.classes])) == list(map(fold, trained.words[: SHAPE.classes]))
    assert Predictor.load(made).suggest("The cat, old wet, ", k=1) == ["purred"]
    capsys.readouterr()
    assert main([*build, "--network", "--epochs=2"]) == 0
    reports = re.findall(r"batch (\d+) of (\d+): held-out perplexity", capsys.readouterr().err)
    assert len(reports) > 2
    assert (reports[0][0], reports[-1][0]) == ("0", reports[0][1])
    for options, fault in {
        "": "--from needs --network",
        "--network --language=de": "language is en",
        "--network --vocabulary-size=3": "raise --size or --vocabulary-size",
        f"--network -o {start}": "start.msgpack",
    }.items():
        assert main([*build, *options.split()]) == 1
        assert fault in capsys.readouterr().err
    start.write_bytes(encode(trained._replace(network=None)))
    assert main([*build, "--network"]) == 1
    assert "has no network" in capsys.readouterr().err


def test_one_command_builds_every_mode_and_trains_them_further(tmp_path):
    (tmp_path / "corpus").mkdir()
    for seed, (kind, word) in enumerate({"blogs": "wrote", "news": "said", "twitter": "tweeted"}.items()):
        lines = [f"{line} Granny {word} so." for line in story(60, seed)]
        (tmp_path / "corpus" / f"en_US.{kind}.txt").write_text("\n".join(lines))
    assert main(["modes", str(tmp_path / "corpus"), "-o", str(tmp_path), "--network", "--epochs", "1"]) == 0
    assert Model.load(tmp_path / "general.msgpack").network is not None
    for mode, word in {"blogs": "wrote", "news": "said", "messages": "tweeted"}.items():
        assert Predictor.load(tmp_path / f"{mode}.msgpack").suggest("Granny ", k=1) == [word]
    again = ["modes", str(tmp_path / "corpus"), "-o", str(tmp_path / "again"), f"--networks-from={tmp_path}"]
    for options in ([], ["--network", "--epochs=0"]):
        assert main([*again, *options]) == 0
        for path in tmp_path.glob("*.msgpack"):
            assert Model.load(tmp_path / "again" / path.name).file.network == Model.load(path).file.network


def test_modes_name_the_sources_that_they_need(tmp_path, capsys):
    (tmp_path / "diary.txt").write_text("Dear diary")
    assert main(["modes", str(tmp_path / "diary.txt"), "-o", str(tmp_path)]) == 1
    assert "blogs, news, twitter" in capsys.readouterr().err
