"""The model file, written and read. docs/formats.md describes it field by field."""

import json
import zlib
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import msgpack

from foreword.errors import ModelError
from foreword.languages import Profile, stored_profile
from foreword.model.agreement import ClassTables
from foreword.model.wordlist import RUN, PackedWords
from foreword.tokenizer import MARKS, RESERVED

FORMAT = "foreword-model"
VERSION = 2

MOST_TOKENS = 0xFFFF
LONGEST_CONTEXT = 7
LARGEST_FILE = 64 << 20
LARGEST_UNPACKED = 256 << 20

UNKNOWN_ID = len(MARKS)

# A cost c stands for the log probability -c * step. A back-off b stands for the log weight
# -(b - NEUTRAL_BACKOFF) * step, since weights can pass one. In either, NEVER stands for zero.
NEVER = 255
NEUTRAL_BACKOFF = 64

# A network weight is (nibble - ZERO_WEIGHT) * SCALES[its row's scale].
ZERO_WEIGHT = 8
SCALES = [2 ** ((scale - 160) / 8) for scale in range(256)]

_OPENING = msgpack.packb("format") + msgpack.packb(FORMAT)
_CHECKSUM_SIZE = 4


class Standing(IntEnum):
    """How far a word is trusted. Only those that are SEEN or IN_DICTIONARY are offered."""

    SEEN = 0  # in text or in a frequency list, and nothing speaks against it
    SLIP = 1  # a misspelling of a commoner word: "recieve"
    DOUBTFUL = 2  # perhaps one, perhaps slang: "tomoro"
    STRAY = 3  # a real word, but seldom the one meant: "cant", or a lone letter
    IN_DICTIONARY = 4


class Level(NamedTuple):
    """The contexts of one length, each a context of the level before with one earlier token added.

    Contexts are sorted by parent and then token; followers by context and then word. Within one parent or
    one context, ids are gaps from the id before, the first from zero. To be written, a column may be any
    contiguous buffer of its width, such as a NumPy array.
    """

    children: Sequence[int]  # 16-bit, for each context of the level before (the first level: one entry)
    tokens: Sequence[int]  # 16-bit gaps, for each context
    backoffs: Sequence[int]  # 8-bit, for each context
    sizes: Sequence[int]  # 16-bit, for each context: how many followers it has
    words: Sequence[int]  # 16-bit gaps, for each follower
    costs: Sequence[int]  # 8-bit, for each follower


_WIDTHS = {"children": 2, "tokens": 2, "backoffs": 1, "sizes": 2, "words": 2, "costs": 1}


class Weights(NamedTuple):
    """A matrix of 4-bit weights with a scale for each row."""

    scales: bytes  # for each row
    nibbles: bytes  # row by row, the high half of a byte first

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.scales), 2 * len(self.nibbles) // len(self.scales)


class ModelFile(NamedTuple):
    language: str
    words: Sequence[str]  # by id: RESERVED, then each word in its usual case, commonest first
    step: float
    unigrams: bytes  # a cost for each id; NEVER for the marks
    levels: Sequence[Level]
    name: str = ""
    method: str = ""
    normalised: bool = True  # whether the tables' scores are probabilities
    favours_text: bool = True  # whether words already in the text are lifted
    standings: bytes = b""  # a Standing for each id; SEEN past its end
    listed: PackedWords = PackedWords()  # rarer words, each with its share of UNKNOWN's probability
    foreign: PackedWords = PackedWords()  # common words of other languages, with their probabilities there
    cases: str = ""  # phrases with a case of their own, one a line
    confusions: str = ""  # counts of the slips in a list of misspellings, one a line
    classes: ClassTables = ClassTables()
    profile: Profile = Profile()
    notice: str = ""  # what it was made from, and on what terms
    network: Mapping[str, Weights] | None = None


_SCALARS = {
    "language": str,
    "name": str,
    "method": str,
    "step": float,
    "normalised": bool,
    "favours_text": bool,
}
_WORD_LISTS = ("listed", "foreign")


def encode(model: ModelFile, effort: int = 9) -> bytes:
    """The file's bytes. A lower zlib `effort` is quicker and a little larger."""

    def deflate(data: bytes, strategy: int = zlib.Z_FILTERED) -> bytes:
        packer = zlib.compressobj(effort, memLevel=9, strategy=strategy)
        return packer.compress(data) + packer.flush()

    def column(values: Any, width: int) -> list[bytes]:
        data = memoryview(values).tobytes()
        if len(data) != width * len(values):
            raise ValueError(f"a column must hold {width}-byte items")
        planes = [data[plane::width] for plane in range(width)]
        # Searching noisy planes for repeats is slow, and the repeats cost more than they save.
        return [
            min(deflate(plane, zlib.Z_RLE), deflate(plane, zlib.Z_HUFFMAN_ONLY), key=len) for plane in planes
        ]

    def word_list(words: PackedWords) -> list[bytes]:
        runs, forms = words.runs.encode(), "\n".join(words.forms).encode()
        return [deflate(runs), *column(words.entries, 1), deflate(forms)]

    network = {name: [column(part, 1) for part in weights] for name, weights in (model.network or {}).items()}
    fields = {
        "format": FORMAT,
        "version": VERSION,
        **{name: kind(getattr(model, name)) for name, kind in _SCALARS.items()},
        "notice": model.notice,
        "profile": deflate(model.profile.to_json().encode()),
        "words": deflate("\n".join(model.words).encode()),
        "cases": deflate(model.cases.encode()),
        **({"confusions": deflate(model.confusions.encode())} if model.confusions else {}),
        "standings": column(model.standings, 1),
        **{name: word_list(getattr(model, name)) for name in _WORD_LISTS},
        "classes": [
            model.classes.tokens,
            deflate("\n".join(model.classes.endings[1:]).encode()),
            *column(model.classes.near + model.classes.far, 1),
        ],
        "unigrams": column(model.unigrams, 1),
        "levels": [
            {name: column(getattr(level, name), width) for name, width in _WIDTHS.items()}
            for level in model.levels
        ],
        "network": network or None,
        "checksum": bytes(_CHECKSUM_SIZE),
    }
    body: bytes = msgpack.packb(fields)[:-_CHECKSUM_SIZE]
    return body + _checksum(body)


def decode(data: bytes) -> ModelFile:
    """Read a model file, or say what is wrong with it."""
    if len(data) > LARGEST_FILE:
        raise ModelError(f"larger than the {LARGEST_FILE >> 20} MiB that a model may be")
    if _OPENING not in data[: len(_OPENING) + 5]:
        raise ModelError("not a Foreword model" if data else "the file is empty")
    try:
        _check_version(data)
        if _checksum(data[:-_CHECKSUM_SIZE]) != data[-_CHECKSUM_SIZE:]:
            raise ModelError("the model is truncated or damaged: its checksum does not match")
        model = _read_fields(msgpack.unpackb(data, max_array_len=256, max_map_len=4096))
        _check_tables(model)
    except msgpack.OutOfData as error:
        raise ModelError("the model is truncated") from error
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error) as error:
        raise ModelError(f"the model is damaged: {error}") from error
    return model


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ModelError(f"the model is damaged: {fault}")


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_SIZE, "little")


def _check_version(data: bytes) -> None:
    """Read only the first two fields, which every version will keep."""
    header = msgpack.Unpacker(max_buffer_size=64)
    header.feed(data[:64])
    header.read_map_header()
    *_, key, version = (header.unpack() for _ in range(4))
    require(key == "version" and type(version) is int and version > 0, "it has no version")
    if version > VERSION:
        raise ModelError(
            f"the model is newer (format {version}) than this Foreword (format {VERSION}): update it"
        )


def _read_fields(fields: dict[str, Any]) -> ModelFile:
    room = LARGEST_UNPACKED

    def inflate(packed: bytes, limit: int = LARGEST_UNPACKED) -> bytes:
        nonlocal room
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(packed, min(room, limit) + 1)
        room -= len(data)
        require(unpacker.eof and room >= 0, "a part of it is cut short or too large")
        return data

    def column(planes: list[bytes], width: int) -> Sequence[int]:
        require(len(planes) == width, "a column has the wrong width")
        if width == 1:
            return inflate(planes[0])
        low, high = map(inflate, planes)
        data = bytearray(2 * len(low))
        data[0::2], data[1::2] = low, high
        return memoryview(data).cast("H")

    def lines(packed: bytes) -> list[str]:
        joined = inflate(packed, 16 << 20).decode()
        return joined.split("\n") if joined else []

    def text(name: str) -> str:
        return inflate(fields[name], 16 << 20).decode() if name in fields else ""

    def word_list(runs: bytes, entries: bytes, forms: bytes) -> PackedWords:
        return PackedWords(inflate(runs).decode(), inflate(entries), lines(forms))

    def class_tables(tokens: int, endings: bytes, tables: bytes) -> ClassTables:
        both = inflate(tables)
        half = len(both) // 2
        return ClassTables(tokens, ["", *lines(endings)], both[:half], both[half:]) if both else ClassTables()

    if fields["version"] == 1:
        profile = {name: lines(fields[name]) for name in ("abbreviations", "profanity", "guarded")}
        profile |= {"layout": fields["layout"]} if fields["layout"] else {}
        standings, notice, lists = fields["hidden"], "", {}
    else:
        profile = json.loads(inflate(fields["profile"], 16 << 20))
        standings, notice = fields["standings"], fields["notice"]
        lists = {name: word_list(*fields[name]) for name in _WORD_LISTS}
    for name, kind in _SCALARS.items():
        require(isinstance(fields[name], kind), f"its {name} has the wrong type")
    return ModelFile(
        **{name: fields[name] for name in _SCALARS},
        **lists,  # type: ignore[arg-type]
        notice=str(notice),
        classes=class_tables(*fields["classes"]) if "classes" in fields else ClassTables(),
        cases=text("cases"),
        confusions=text("confusions"),
        profile=stored_profile(fields["language"], profile),
        words=lines(fields["words"]),
        standings=inflate(standings[0], MOST_TOKENS),
        unigrams=inflate(fields["unigrams"][0]),
        levels=[
            Level(**{name: column(level[name], width) for name, width in _WIDTHS.items()})
            for level in fields["levels"]
        ],
        network={
            name: Weights(inflate(scales[0]), inflate(nibbles[0]))
            for name, (scales, nibbles) in (fields["network"] or {}).items()
        }
        or None,
    )


def _check_tables(model: ModelFile) -> None:
    size = len(model.words)
    require(tuple(model.words[: len(RESERVED)]) == RESERVED, "its vocabulary lacks the marks")
    require(len(model.unigrams) == size <= MOST_TOKENS, "its vocabulary has the wrong size")
    require(all(model.words), "its vocabulary has a gap")
    require(not model.standings.translate(None, bytes(Standing)), "a word has an unknown standing")
    for words in (model.listed, model.foreign):
        runs = words.runs.count("\0") + bool(words.runs)
        require(runs == -(-len(words.entries) // RUN), "a word list has the wrong size")
    tokens, cells = model.classes.tokens, len(model.classes.near)
    require(
        type(tokens) is int and 0 <= tokens <= size and cells == model.classes.size**2,
        "its classes do not fit",
    )
    require(0 < model.step <= 1, "its step is out of range")
    require(len(model.levels) <= LONGEST_CONTEXT, "its order is too high")
    parents = 1
    for level in model.levels:
        contexts = len(level.tokens)
        require(
            len(level.children) == parents
            and sum(level.children) == contexts == len(level.backoffs) == len(level.sizes)
            and sum(level.sizes) == len(level.words) == len(level.costs),
            "its tables do not fit together",
        )
        parents = contexts
