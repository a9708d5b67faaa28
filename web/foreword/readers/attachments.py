"""Telling a chat's attachments, which anyone in it may have written, from the user's own files."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from foreword.readers import whatsapp
from foreword.readers.decoding import decode
from foreword.readers.errors import InputError
from foreword.readers.files import File
from foreword.readers.passages import lines_of

_TELEGRAM_EXPORT = "result.json"
_TELEGRAM_FOLDERS = re.compile(
    r"chats|contacts|files|photos|profile_pictures|stickers|\w+_(?:files|messages)"
)


def without_attachments(files: list[File]) -> list[File]:
    """The files of a folder or an archive, but for those that came with an exported chat."""
    attached = set[PurePath]()
    for file in files if len(files) > 1 else ():
        if file.suffix == ".txt" and whatsapp.is_named_as_export(file.path.name):
            attached.update(file.path.parent / name for name in _named_in(file))
    exports = {file.path.parent for file in files if file.path.name == _TELEGRAM_EXPORT}

    def is_attached(path: PurePath) -> bool:
        return path in attached or any(
            folder.parent in exports and _TELEGRAM_FOLDERS.fullmatch(folder.name) for folder in path.parents
        )

    return [file for file in files if not is_attached(file.path)]


def _named_in(chat: File) -> Iterator[str]:
    try:
        yield from whatsapp.attachments(lines_of(decode(chat.label, chat.blocks()).pieces))
    except InputError:
        return  # the user hears of it when the chat itself is read
