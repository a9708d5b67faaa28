import bz2
import gzip
import io
import lzma
import os
import unicodedata

import pytest
from building import babble

from foreword.errors import ForewordError
from foreword.model.format import encode
from foreword.readers import decoding, files
from foreword_builder.corpus import sampling
from foreword_builder.corpus.language import infer_language
from foreword_builder.corpus.options import CorpusOptions
from foreword_builder.corpus.sources import find_sources, text_source
from foreword_builder.pipeline import build
from tests.saved_writing import zipped

LINES = [
    f"On {day} we met Zoë at the café, and she didn’t want the “{dish}” at all."
    for day in ("Monday", "Friday", "Sunday")
    for dish in ("crème brûlée", "soufflé", "soup")
]
TEXT = "\n".join(LINES) + "\n"


def model_bytes(folder, *inputs, **choices):
    return encode(build(find_sources(inputs, **choices), folder / ".work", CorpusOptions()).model)


def written(folder, name, data):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


SAVED = {
    "bom.txt": TEXT.encode("utf-8-sig"),
    "utf16.txt": TEXT.encode("utf-16"),
    "utf16-be-no-bom.txt": TEXT.encode("utf-16-be"),
    "utf32.txt": TEXT.encode("utf-32"),
    "windows.txt": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "cr.txt": TEXT.replace("\n", "\r").encode(),
    "blank-lines.txt": ("\n \n" + TEXT.replace("\n", "  \n\n\t\n")).encode(),
    "no-last-line-feed.txt": TEXT.rstrip().encode(),
    "nul-and-ctrl-z.txt": (TEXT.replace("soup”", "soup”\0").replace("\n", "\x1a\n", 1) + "\x1a").encode(),
    "padded.txt": TEXT.replace("\n", "\x1a\n").encode("cp1252") + bytes(512),
    "padded-utf16.txt": TEXT.encode("utf-16-le") + bytes(512),
    "decomposed.txt": unicodedata.normalize("NFD", TEXT).encode(),
    "joined.txt": "".join(f"\ufeff{line}\n" for line in LINES).encode(),
    "no-break-spaces.txt": TEXT.replace("the ", "the\xa0").encode(),
    "mojibake.txt": TEXT.encode().decode("latin-1").encode(),
    "a [b] *? 'ü'.TXT": TEXT.encode(),
    os.fsdecode(b"caf\xe9.txt"): TEXT.encode(),
    "text.txt.gz": gzip.compress(TEXT.encode()),
    "text.bz2": bz2.compress(TEXT.encode("utf-16")),
    "text.XZ": lzma.compress(TEXT.encode()),
    "mac.zip": zipped(
        {"t/": "", "t/a.txt": TEXT, "__MACOSX/t/._a.txt": b"\0\5\26\7 word" * 9, "t/.DS_Store": "word " * 9}
    ),
    "nested.zip": zipped({"a.txt.gz": gzip.compress(TEXT.encode())}),
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    return model_bytes(folder, written(folder, "clean.txt", TEXT.encode()))


@pytest.mark.parametrize("name", SAVED, ids=ascii)
def test_a_file_as_people_save_it_builds_the_same_model(tmp_path, clean, name):
    assert model_bytes(tmp_path, written(tmp_path, name, SAVED[name])) == clean


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Съешь ещё этих мягких французских булок, да выпей же чаю.", "cp1251"),
        ("Příliš žluťoučký kůň úpěl ďábelské ódy, a všichni ho slyšeli.", "cp1250"),
        ("Hyvää päivää, tänään on erittäin kylmä sää ja yöllä sataa.", "cp1252"),
    ],
)
def test_other_code_pages_are_recognised(tmp_path, text, encoding):
    (source,) = find_sources([written(tmp_path, "a.txt", f"{text}\n".encode(encoding) * 5)])
    assert set(source.lines()) == {text}


@pytest.mark.parametrize(
    "text", ["don’t", "I don’t know", "costs £5 or €6", "für dich", "Zoë said hi", "naïve", "è già qui"]
)
def test_a_short_windows_file_is_read_right(tmp_path, text):
    (source,) = find_sources([written(tmp_path, "a.txt", text.encode("cp1252"))])
    assert (list(source.lines()), list(source.kinds)) == ([text], ["text, cp1252"])


def test_a_stray_byte_in_utf8_is_refused_by_its_line(tmp_path):
    path = written(tmp_path, "a.txt", "Grüße für dich.\n".encode() * 3 + b"caf\xe9 au lait\n")
    with pytest.raises(ForewordError, match=r"not utf-8 throughout \(line 4\)"):
        list(find_sources([path])[0].lines())


def test_a_linked_folder_is_read_once(tmp_path):
    written(tmp_path, "elsewhere/a.txt", b"some text")
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "notes/loop").symlink_to(tmp_path / "notes")
    assert [list(source.lines()) for source in find_sources([tmp_path / "notes"])] == [["some text"]]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Tengo hambre y quiero comer unas manzanas con mi hermana.", "es"),
        (TEXT, "en"),
        (" ".join(babble(99)), "und"),
    ],
    ids=["es", "en", "und"],
)
def test_the_language_is_detected(text, language):
    assert infer_language([text_source("text", [text])]) == language


def test_utf8_may_first_show_after_the_first_block(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_BYTES", 64)
    (source,) = find_sources([written(tmp_path, "a.txt", b"plain words\n" * 20 + "café".encode())])
    assert list(source.lines())[-1] == "café"


def test_standard_input_builds_the_same_model(tmp_path, clean, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert model_bytes(tmp_path, "-") == clean


def test_a_folder_is_read_without_its_clutter_and_says_what_it_leaves_out(tmp_path, clean, caplog):
    for number, line in enumerate(LINES):
        written(tmp_path, f"notes/{number % 2}/{number}.txt", line.encode())
    written(tmp_path, "notes/.git/config", b"word word word")
    written(tmp_path, "notes/photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    written(tmp_path, "notes/new.txt", b"")
    assert model_bytes(tmp_path, tmp_path / "notes") == clean
    assert "photo.png is a picture" in caplog.text
    assert "new.txt is empty" in caplog.text


def test_a_folder_of_many_files_is_one_source(tmp_path):
    for number in range(20):
        written(tmp_path, f"diary/{number:02}.txt", b"day %d" % number)
    (source,) = find_sources([tmp_path / "diary"])
    assert (source.name, list(source.lines())) == ("diary", [f"day {number}" for number in range(20)])


def test_files_of_one_name_are_separate_sources(tmp_path):
    paths = [written(tmp_path, f"{folder}/notes.txt", b"text") for folder in "ab"]
    assert [source.name for source in find_sources(paths)] == ["notes", "notes (2)"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b" \r\n\n", "is empty"),
        ("a.txt", b"\x7fELF" + bytes(range(256)) * 4, "is binary"),
        ("a.txt", TEXT.encode("utf-16")[:-1], "is truncated"),
        ("a.gz", gzip.compress(TEXT.encode())[:-20], "is truncated"),
        ("a.bz2", bz2.compress(TEXT.encode())[:-20], "is truncated"),
        ("a.xz", lzma.compress(TEXT.encode())[:-20], "is truncated"),
        ("a.zip", zipped({"a.txt": TEXT})[:-30], "is truncated"),
        ("a.zip", zipped({}), "holds no files"),
        ("a.gz", TEXT.encode(), "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, data, cause):
    with pytest.raises(ForewordError, match=f"{name} {cause}"):
        model_bytes(tmp_path, written(tmp_path, name, data))


def test_an_encoding_that_stops_fitting_is_an_error_until_the_user_names_one(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_BYTES", 64)
    path = written(tmp_path, "late.txt", b"plain words\n" * 20 + "café au lait\n".encode("cp1252"))
    with pytest.raises(ForewordError, match=r"late\.txt is not utf-8 throughout.*--encoding"):
        list(find_sources([path])[0].lines())
    assert list(find_sources([path], encoding="cp1252")[0].lines())[-1] == "café au lait"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("block_bytes", [30, 1000])
def test_a_huge_line_is_broken_at_sentence_ends_however_it_is_read(
    tmp_path, monkeypatch, encoding, block_bytes
):
    monkeypatch.setattr(files, "BLOCK_BYTES", block_bytes)
    monkeypatch.setattr(decoding, "MAX_LINE", 20)
    text = "Hi\nOne two. Three four five. Six seven eight nine ten eleven " + "x" * 25
    (source,) = find_sources([written(tmp_path, "a.txt", text.encode(encoding))])
    expected = ["Hi", "One two.", "Three four five.", "Six seven eight", "nine ten eleven", "x" * 20, "x" * 5]
    assert list(source.lines()) == expected


def test_the_swiftkey_archive_needs_a_locale_only_if_it_has_several(tmp_path):
    def archive(*locales):
        members = {f"final/{each}/{each}.{kind}.txt": each for each in locales for kind in ("blogs", "news")}
        return written(tmp_path, "Coursera-SwiftKey.zip", zipped(members))

    assert infer_language(find_sources([archive("fi_FI")])) == "fi"
    both = archive("de_DE", "en_US")
    with pytest.raises(ForewordError, match=r"several locales \(de_DE, en_US\).*--locale"):
        find_sources([both])
    with pytest.raises(ForewordError, match="nothing for ru_RU"):
        find_sources([both], locale="ru_RU")
    sources = find_sources([both], locale="de_DE")
    assert [source.name for source in sources] == ["de_DE.blogs", "de_DE.news"]
    assert infer_language(sources) == "de"


def test_a_name_that_only_looks_like_a_locale_sets_no_language(tmp_path):
    assert infer_language(find_sources([written(tmp_path, "my_CV.txt", b"text")])) == "en"


@pytest.mark.parametrize(
    "text", ["今天天气很好，我们去公园散步。", "今日はとても良い天気ですね", "วันนี้อากาศดีมาก"]
)
def test_a_script_without_spaces_is_refused(tmp_path, text):
    with pytest.raises(ForewordError, match=r"without spaces.*not supported"):
        build([text_source("text", [text] * 5)], tmp_path)


def test_samples_are_seeded_and_nested():
    sources = [text_source("text", map("line {}".format, range(2000)))]

    def drawn(share, seed):
        return set(sampling.sample(sources, share, seed)[0].lines())

    assert 150 < len(drawn(0.1, 1)) < 250
    assert drawn(0.1, 1) == drawn(0.1, 1) < drawn(0.5, 1)
    assert drawn(0.1, 1) != drawn(0.1, 2)


def test_a_split_loses_no_line_and_keeps_repeats_on_one_side():
    lines = [f"line {number % 500}" for number in range(1000)]
    train, test = (list(side[0].lines()) for side in sampling.split([text_source("text", lines)], 0.2))
    assert sorted(train + test) == sorted(lines)
    assert set(train).isdisjoint(test)
    assert 140 < len(test) < 260
