"""Presage, the peer for suggestions, through its C API (Debian: libpresage1v5 and libpresage-data)."""

import ctypes
import ctypes.util
from pathlib import Path

_Stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
_STOCK_SETTINGS = Path("/etc/presage.xml")


def installed() -> bool:
    return _STOCK_SETTINGS.exists() and ctypes.util.find_library("presage") is not None


class Presage:
    """Its stock model and predictors, giving five suggestions, with learning off."""

    def __init__(self, scratch: Path) -> None:
        settings = scratch / "presage.xml"
        settings.write_text(
            _STOCK_SETTINGS.read_text()
            .replace("${HOME}/.presage", str(scratch))
            .replace("<ONLINE_LEARNING>yes", "<ONLINE_LEARNING>no")
            .replace("<REPEAT_SUGGESTIONS>no", "<REPEAT_SUGGESTIONS>yes")
            .replace("<SUGGESTIONS>6", "<SUGGESTIONS>5")
        )
        self._library = ctypes.CDLL(ctypes.util.find_library("presage"))
        self._past, self._future = ctypes.create_string_buffer(b""), ctypes.create_string_buffer(b"")
        self._streams = (
            _Stream(lambda _: ctypes.addressof(self._past)),
            _Stream(lambda _: ctypes.addressof(self._future)),
        )
        self._handle = ctypes.c_void_p()
        past, future = self._streams
        if self._library.presage_new_with_config(
            past, None, future, None, bytes(settings), ctypes.byref(self._handle)
        ):
            raise RuntimeError("Presage did not start")

    def suggest(self, text: str) -> list[str]:
        self._past = ctypes.create_string_buffer(text.encode())
        found = ctypes.POINTER(ctypes.c_char_p)()
        if self._library.presage_predict(self._handle, ctypes.byref(found)):
            raise RuntimeError("Presage did not predict")
        words: list[str] = []
        while found and (word := found[len(words)]):
            words.append(word.decode(errors="replace"))
        self._library.presage_free_string_array(found)
        return words
