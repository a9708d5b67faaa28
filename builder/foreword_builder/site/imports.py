"""Which files of the standard library the page needs, read from import statements.

The library is newer than some of the Pythons that assemble the site, and `ast` cannot parse it there, so the
statements are matched as text. A false match, such as an example in a docstring, only costs a few bytes.
"""

import encodings.aliases
import re
from collections.abc import Iterable, Iterator, Mapping

# Imported by Pyodide's JavaScript or by the interpreter's C, where no statement shows it.
IMPLICIT = (
    "_pyodide",
    "_pyodide._future_helper",
    "_pyodide.docstring",
    "_pyodide.jsbind",
    "_pylong",
    "_ssl",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.unicode_escape",
    "encodings.utf_8",
    "numbers",
    "pyodide._package_loader",
    "pyodide.code",
    "pyodide.webloop",
    "traceback",
)
# Named by import statements, but never loaded from the library in a browser.
NEVER_LOADED = re.compile(
    r"(?:"
    r"_collections_abc|abc|codecs|importlib/_bootstrap\w*|io|\w+path|os|zipimport"  # frozen in Python
    r"|_py_abc|_pydatetime"  # stand-ins for C modules that Pyodide has
    r"|asyncio/(?:windows|proactor)_\w+"
    r"|urllib/request"  # Python has no network here
    r")\.py"
)

_IMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+(?P<dots>\.*)(?P<origin>[\w.]*)[ \t]+)?import[ \t]+(?P<names>\([^)]*\)|[^#\n;]+)",
    re.MULTILINE,
)
# A function's body, or a block that importing never runs: the lines indented below it, and a signature's end.
_DEFERRED = re.compile(
    r"^([ \t]*)(?:(?:async )?def |if __name__ ==|if TYPE_CHECKING).*\n(?:(?:\1[ \t)].*)?\r?\n)*", re.MULTILINE
)
_SELF_TEST = re.compile(r"^(?:def _?(?:main|test)\(|if __name__ ==).*\n(?:(?:[ \t].*)?\n)*", re.MULTILINE)
_SHORT_STRING = re.compile(r"""["']([\w-]{4,20})["']""")


def needed_files(library: Mapping[str, bytes], program: Mapping[str, bytes]) -> set[str]:
    """The paths in `library` that `program` may import; both map paths to source.

    Every import in the program counts, lazy ones too, and so do the lazy imports of the modules that it
    names. Further down only those that run on loading count: the rest would reach the whole library.
    """
    library = {path: source for path, source in library.items() if not NEVER_LOADED.fullmatch(path)}
    sources = {path: source.decode() for path, source in program.items() if path.endswith(".py")}
    named = {name for path, source in sources.items() for name in (*_imports(path, source), *_codecs(source))}
    pending = _paths([*named, *IMPLICIT], library)
    for path in _paths(named, library):
        pending |= _paths(_imports(path, _SELF_TEST.sub("", library[path].decode())), library)
    needed: set[str] = set()
    while pending:
        path = pending.pop()
        needed.add(path)
        pending |= _paths(_imports(path, _DEFERRED.sub("", library[path].decode())), library) - needed
    return needed


def _imports(path: str, source: str) -> Iterator[str]:
    """The dotted names that the import statements of one file may refer to."""
    package = path.split("/")[:-1]
    for statement in _IMPORT.finditer(source):
        parents = package[: len(package) + 1 - len(statement["dots"])] if statement["dots"] else []
        origin = [*parents, statement["origin"]] if statement["origin"] else parents
        for name in re.findall(r"[\w.*]+", re.sub(r"\bas\s+\w+|#.*", "", statement["names"])):
            yield ".".join([*origin, name])


def _codecs(source: str) -> Iterator[str]:
    """`text.encode("utf-16-le")` imports a module too."""
    for text in _SHORT_STRING.findall(source):
        name = encodings.normalize_encoding(text.lower())
        yield f"encodings.{encodings.aliases.aliases.get(name, name)}"


def _paths(names: Iterable[str], library: Mapping[str, bytes]) -> set[str]:
    """The files that importing `names` loads, with the packages above them."""
    stems = {
        "/".join(parts[:end])
        for name in names
        for parts in [name.split(".")]
        for end in range(1, len(parts) + 1)
    }
    return {path for stem in stems for path in (f"{stem}.py", f"{stem}/__init__.py") if path in library}
