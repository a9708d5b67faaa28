"""WhatsApp's "Export chat", from Android, the iPhone and the web, in any language."""

import re
from collections.abc import Iterable, Iterator, Sequence

from foreword.readers.passages import DIRECTION_MARKS, Passage, author_name, is_by, passage

_MONTH = r"[^\W\d]{3,9}\.?"
_DATE = (
    rf"(?:\d{{1,4}}\u200f?[-/.]\s?(?:\d\d?|[^\W\d]{{3,4}})\u200f?[-/.]\s?\d{{1,4}}\.?"
    rf"|\d\d?\.?\s{_MONTH}\s\d{{4}}|{_MONTH}\s\d\d?,\s\d{{4}})"
)
_TIME = r"\d\d?\s?[:.h]\s?\d\d(?:[:.]\d\d|\smin\s\d\d)?"
# Words such as "klo", "à", "p. m." and "nachm." stand on either side of the time.
_WORDS = r"[^\d\[\]:\-–]{0,16}?"
_STAMP = rf"(?:{_DATE}{_WORDS}{_TIME}{_WORDS}|{_TIME}{_WORDS}{_DATE})"
_COPIED_STAMP = rf"\d\d?[/.]\d\d?\.?,?\s{_TIME}{_WORDS}"  # messages that were copied have no year
_OPENING = re.compile(
    rf"[\s\u200e\u200f]{{0,4}}"
    rf"(?:\[(?:{_STAMP}|{_COPIED_STAMP})\]\s|{_STAMP}\s[-–]\s|{_DATE},?\s{_TIME}{_WORDS}:\s)"
)
# A notice may hold a colon too, inside a group's name.
_AUTHOR = re.compile(r"(?!-\s)([^:\"“„«]{1,80}?)\s?:(?:\s|\Z)")
_WORDS_IN_NAME, _SMALL_GROUP = 5, 3
_TIME_OF_DAY = re.compile(r"\d\d?(?::\d\d)+|\D")
# The iPhone opens its own words with this mark, in every language. Android has no such sign.
_NOT_TYPED = "\u200e"
_EDITED = re.compile(r"\s?\u200e?<[^<>\n]{8,80}>\s*\Z")
_MEDIA = re.compile(r"<[^\W\d][^<>]{6,78}>")
_FORWARDED = re.compile(
    r"\[(?:Forwarded|Weitergeleitet|Reenviad|Transféré|Inoltrato|Encaminhad|Пересла)\w*\]"
)
_MENTION = re.compile("@\u2068[^\u2068\u2069]{1,80}\u2069")
_ATTACHMENT = re.compile(
    r"<[^<>:]{1,20}:\s([^<>]{1,200})>|:\s\u200e?([^:]{1,200}\.\w{2,5})\s\([^()]{1,40}\)\Z"
)
_PLACEHOLDER = re.compile(
    r"""<[^<>]{1,80}>(?:\s.{1,200}\.\w{3,4})? | null
    | \S.{0,200}\.(?!com|org|net)\w{3,4}\s(?:\([^()]{1,40}\)|[•\u200e].*)
    | [^\W\d]{1,20}\s?:\shttps://maps\.google\S+
    | (?:image|video|audio|sticker|GIF|document|Contact\scard|video\snote)\somitted
    | (?:Missed|Silenced)\s(?:group\s)?(?:voice|video)\scall | live\slocation\sshared
    | Verpasster\s\S+anruf | (?:Videoll|Ll)amada\s(?:de\svoz\s)?perdida | Appel\s\w+\smanqué
    | (?:Chiamata\svocale|Videochiamata)\spersa | Chamada\sde\s\w+\sperdida | Пропущенный\s\w+звонок
    | Waiting\sfor\sthis\smessage.* | Messages\sand\scalls\sare\send-to-end\sencrypted.*
    | (?: You\sdeleted\sthis\smessage | This\smessage\swas\sdeleted
        | Du\shast\sdiese\sNachricht\sgelöscht | Diese\sNachricht\swurde\sgelöscht
        | Eliminaste\seste\smensaje | Se\seliminó\seste\smensaje
        | Vous\savez\ssupprimé\sce\smessage | Ce\smessage\sa\sété\ssupprimé
        | Hai\seliminato\squesto\smessaggio | Questo\smessaggio\sè\sstato\seliminato
        | (?:Você\sa|A)pagou\sesta\smensagem | Mensagem\sapagada | Es[st]a\smensagem\sfoi\sapagada
        | Вы\sудалили\s(?:данное|это)\sсообщение | (?:Данное|Это)\sсообщение\s(?:было\s)?удалено
        | Poistit\stämän\sviestin | Tämä\sviesti\spoistettiin)\.?""",
    re.VERBOSE,
)
# A poll's options end with their votes, and an event has its start in milliseconds.
_POLL_OR_EVENT = re.compile(r"[A-ZÀ-ÞА-Я]{4,12}\s?:(?:\n.*\n.*:.*\(.*\d.*\)|.*\n.*:\s\d{13})$", re.MULTILINE)


def is_named_as_export(file_name: str) -> bool:
    return "whatsapp" in file_name.lower() or file_name.startswith("_chat")


def is_stamped(lines: list[str]) -> bool:
    """Whether these first lines of a file open with dates and times. A title may stand above them."""
    stamps = [bool(_OPENING.match(line)) for line in lines]
    return any(stamps[:1]) or (any(stamps[:5]) and sum(stamps) >= 3)


def is_chat(file_name: str, lines: list[str], me: Sequence[str]) -> bool:
    """Whether stamped lines are a chat's and not a diary's, where a colon may follow the stamp by chance."""
    openings = list(filter(None, map(_OPENING.match, lines)))
    signed = list(filter(None, (_AUTHOR.match(each.string, each.end()) for each in openings)))
    texts = (each.string[each.end() :].strip() for each in signed)
    if is_named_as_export(file_name) or any(
        _NOT_TYPED in text or _PLACEHOLDER.fullmatch(text) for text in texts
    ):
        return True
    names = [each[1] for each in signed if len(each[1].split()) <= _WORDS_IN_NAME]
    if any(is_by(name, me) for name in names) or (names and "chat" in file_name.lower()):
        return True
    # A diary has about one entry a day, and its headings are all the same or all different.
    days, authors = len({_TIME_OF_DAY.sub("", each[0]) for each in openings}), len(set(names))
    is_mostly_signed = 2 * len(names) > len(openings)
    if 2 * days <= len(openings) and is_mostly_signed:
        return True
    return authors > 1 and (authors < len(names) * 3 / 4 or (is_mostly_signed and authors <= _SMALL_GROUP))


def read_diary(lines: Iterable[str]) -> Iterator[Passage]:
    for line in lines:
        opening = _OPENING.match(line)
        yield passage(line[opening.end() :] if opening else line)


def read_chat(lines: Iterable[str]) -> Iterator[Passage]:
    author, message = "", list[str]()
    for line in lines:
        if not (opening := _OPENING.match(line)):
            message.append(line)
            continue
        yield from _typed(author, message)
        signed = _AUTHOR.match(line, opening.end())
        author, message = (author_name(signed[1]), [line[signed.end() :]]) if signed else ("", [])
    yield from _typed(author, message)


def attachments(lines: Iterable[str]) -> Iterator[str]:
    """The names of the files that were sent in a chat."""
    for line in lines:
        if line.endswith((">", ")")) and (found := _ATTACHMENT.search(line[-300:])):
            yield found[1] or found[2]


def _typed(author: str, lines: list[str]) -> Iterator[Passage]:
    if not author:
        return
    first, *rest = lines[0].strip(), *lines[1:]
    if _FORWARDED.match(first) or (
        rest and _POLL_OR_EVENT.match("\n".join(each[:200].strip() for each in lines[:3]))
    ):
        return
    if _PLACEHOLDER.fullmatch(first):
        # A caption may follow. Under a document stands its name again.
        first, rest = "", [line for line in rest if not first.startswith(f"{line} (")]
    elif media := _MEDIA.match(first):
        first = first[media.end() :]
    text = _EDITED.sub("", "\n".join([first, *rest])).partition(_NOT_TYPED)[0]
    yield passage(DIRECTION_MARKS.sub("", _MENTION.sub("@name", text)).strip(), author)
