"""The prose in word processors' files."""

import re
from xml.parsers import expat

from striprtf.striprtf import font_table_group, rtf_to_text

from foreword.readers.errors import InputError, NoTextError
from foreword.readers.files import File

_DOCUMENT = re.compile(r"word/document\d*\.xml")
_FONT = re.compile(r"(?<!\\)\\f\d")
_DELETED = re.compile(r"(?<!\\)\\deleted\b")  # a tracked change
_CHARACTERS = {"p": "\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
# A second copy of a text box, and the place that tracked text was moved from.
_COPIES = frozenset({"Fallback", "moveFrom"})


def docx_text(archive: File) -> str:
    """The body, with tracked changes accepted. Headers, footers and comments are in other parts."""
    part = next((each for each in archive.members() if _DOCUMENT.fullmatch(str(each.path))), None)
    if part is None:
        raise NoTextError(f"{archive.label} is not a Word document; save it as .docx or .txt, or unpack it")
    body = _Body(archive.label)
    try:
        for block in part.blocks():
            body.parser.Parse(block)
        body.parser.Parse(b"", True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise InputError(f"{archive.label} is damaged: {error}") from error
    return "".join(body.pieces)


def rtf_text(label: str, source: str) -> str:
    # The library's patterns take minutes on a long line of fields or fonts, but neither passes these. It then
    # leaves out each link's address too.
    source = _FONT.sub("\n\\g<0>", source.replace("\\fldinst{", "\\fldinst {"))
    source = _DELETED.sub(r"\\*\g<0>", source)  # a reader passes over a group with this mark
    fonts = font_table_group(source).split(";")  # type: ignore[no-untyped-call]
    if len(fonts[-1]) > 1000 or any(font.count("\\fcharset") > 5 for font in fonts):
        raise InputError(f"{label} is damaged: its table of fonts has no end")
    try:
        text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, OverflowError, TypeError, ValueError) as error:
        raise InputError(f"{label} is damaged: {error}") from error
    return text.replace("|", "\n")  # it ends each cell of a table with a bar


class _Body:
    def __init__(self, label: str) -> None:
        self.pieces: list[str] = []
        self._label, self._in_text, self._copies = label, False, 0
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.StartDoctypeDeclHandler = self._refuse

    def _start(self, name: str, _: object) -> None:
        name = name.rpartition(" ")[2]
        self._in_text = name == "t"
        self._copies += name in _COPIES

    def _end(self, name: str) -> None:
        name = name.rpartition(" ")[2]
        self._in_text = False
        self._copies -= name in _COPIES
        if name in _CHARACTERS and not self._copies:
            self.pieces.append(_CHARACTERS[name])

    def _text(self, text: str) -> None:
        if self._in_text and not self._copies:
            self.pieces.append(text)

    def _refuse(self, *_: object) -> None:
        """Word declares no entities, and they could unpack without end."""
        raise InputError(f"{self._label} is damaged: it declares a document type")
