"""The part of a mail's text that its sender wrote: no quoted reply, forwarded message or signature."""

import re
from collections.abc import Sequence

from foreword.readers.wrapping import Knows, unwrap, wrapped_width

_MAIL_WIDTHS = range(60, 81)
_LONGEST_MATCHED = 400  # of a line, which bounds the patterns' time

# From one of these lines on, the rest is someone else's, or is the same in every mail.
_END = re.compile(
    r"""--\s? | _{8,} | -{3,}\s?[^\W\d][^-]{3,40}-{3,} | -{4,}\s?Forwarded\sby\s.*
    | (?:Begin\sforwarded|Anfang\sder\sweitergeleiteten|Début\sdu\smessage|Inicio\sdel\smensaje
        |Inizio\smessaggio|Início\sda\smensagem|Начало\sпереадресованного|Begin\sdoorgestuurd)\s.{0,20}:
    | (?:Get|Obtener|Obter|Ottieni|Scarica|Télécharger|Obtenir|Hanki|Скачайте)\sOutlook\s.{0,80}
    | Outlook\sfür\s.{0,80} | Sent\swith\s\[?Proton\s?Mail.*
    | (?:Sent\s(?:from|via)|Von\smeinem|Gesendet\s(?:von|mit)|Envoyé\s(?:de|depuis|à\spartir)
        |Enviado\s(?:desde|do)|Inviato\sdal?|Отправлено\s(?:с|из)|Lähetetty|Verstuurd\svanaf)
      \s.{0,30}(?:iPhone|iPad|Android|Galaxy|Samsung|BlackBerry|Mail|Outlook|phone|mobile).{0,80}""",
    re.VERBOSE,
)
_FIELD = r"\*?[^\W\d][\w\s]{0,16}:\*?\s"
# Outlook's way of quoting. A date, an address or a third field tells it from "From: Leeds", "To: York".
_QUOTED_HEADER = re.compile(
    r"\*?(?:From|Von|De|Da|От|Lähettäjä|Van|Från|Fra|Od)\s?:\*?\s"
    rf"(?:.*@.*\n{_FIELD}|.+\n{_FIELD}(?:.*[\d@]|.*\n{_FIELD}))"
)
# An attribution is the line above a quotation, as in "On Monday at 9:30, Sam wrote:".
_ATTRIBUTION = re.compile(
    r"\b(?:wrote|writes|escribió|a écrit|ha scritto|escreveu|kirjoitti|(?:на)?писал\S{0,3}|пишет)\s?:\Z"
    r"|\b(?:schrieb|schreef|skrev|napisał|kirjoitti)\b.{0,160}:\Z|@.*>\s?\)?\s?:\Z"
)
_OPENS_WITH_DAY = re.compile(
    r"(?:On|Am|El|Le|Il|Em|Op|Den|\w{2,3}[.,]|ma|ti|ke|to|pe|la|su) .{0,24}\b\d\d?\b"
)
_TIME_OR_DATE = re.compile(r"\b\d\d?:\d\d\b|\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b")
_ADDRESS_AS_SUBJECT = re.compile(r"@\S+ (?:\w+ ?){1,2}:\Z")
_CLOSING = re.compile(
    r"""(?i: (?:(?:best|kind|warm|warmest|with|many|all\sthe|thanks\s(?:and|&))\s){0,2}
        (?:regards|wishes|thanks|best)
    | cheers | thank\syou | sincerely | yours(?:\s\w+)? | love | take\scare
    | (?:\w+\s){0,2}(?:grüßen?|gruß) | lg | vg
    | (?:bien\s)?cordialement | (?:un\s)?saludos? | atentamente | (?:\w+\s)?saluti | atenciosamente | abraços?
    | с\sуважением | (?:\w+\s)?terveisin )[,.!]?""",
    re.VERBOSE,
)
_NAME = re.compile(r"[-~*]?\s?[^\W\d][\w.'’-]*(?:,?\s[^\W\d][\w.'’-]*){0,3}\*?")
# What mail programs put in the plain text for a picture or a link.
_STAND_IN = re.compile(r"\[(?:image|cid):[^\[\]]{0,200}\]|<(?:https?|mailto|tel):[^<>\s]{0,2000}>|\ufffc")


def written_part(body: str, sender: str, knows: Knows) -> str:
    """`sender` is the name that a signature would open with."""
    lines = _own_lines([line.rstrip() for line in body.split("\n")], sender.casefold())
    text = "\n".join(lines).strip()
    longest = max((len(line) for line in lines if " " in line), default=0)  # a long link is never wrapped
    width = longest if longest in _MAIL_WIDTHS else wrapped_width(text)
    return _STAND_IN.sub("", unwrap(text, width, knows) if width else text)


def _own_lines(lines: Sequence[str], sender: str) -> list[str]:
    kept: list[str] = []
    bare = [line.strip()[:_LONGEST_MATCHED] for line in lines]
    for number, line in enumerate(bare):
        if not line or line.startswith(">"):
            kept.append("")
            continue
        following, after_that, *_ = *filter(None, bare[number + 1 : number + 5]), "", ""
        if _END.fullmatch(line) or _QUOTED_HEADER.match(f"{line}\n{following}\n{after_that}"):
            break
        if kept and _is_signed_by(line, bare[number - 1], sender):
            break
        is_quote_marked = following.startswith(">")
        if length := _attribution_length(bare[number - 1] if number else "", line, is_quote_marked):
            del kept[len(kept) + 1 - length :]
            if not is_quote_marked:  # then nothing shows where the quotation ends
                break
            continue
        kept.append(lines[number])
        if _CLOSING.fullmatch(line) and _is_name(following):
            break
    return kept


def _attribution_length(previous: str, line: str, is_quote_marked: bool) -> int:
    """How many lines the attribution that ends here takes, or 0 if none does."""
    if not line.endswith(":"):
        return 0
    is_wrapped = _is_dated(previous) and not previous.endswith((".", "!", "?")) and not _is_dated(line)
    whole = f"{previous} {line}" if is_wrapped else line
    if _ATTRIBUTION.search(whole) and (
        is_quote_marked or _is_dated(whole) or _ADDRESS_AS_SUBJECT.search(whole)
    ):
        return 1 + is_wrapped
    return 0


def _is_dated(line: str) -> bool:
    return bool(_OPENS_WITH_DAY.match(line) or _TIME_OR_DATE.search(line))


def _is_signed_by(line: str, previous: str, sender: str) -> bool:
    """Whether it is the sender's first name set apart, or their full name outside a list of people."""
    line, first_name = line.strip("-–—~* ").casefold(), sender.partition(" ")[0]
    if line == first_name:
        return bool(sender) and not previous
    if sender == first_name or re.split("[,|]", line)[0].strip("* ") != sender:
        return False
    return not (previous.endswith(":") or (" " in previous and _is_name(previous)))


def _is_name(line: str) -> bool:
    if not _NAME.fullmatch(line):
        return False
    first, *others = line.lstrip("-~* ").split()
    return not others or (first[0].isupper() and others[-1][0].isupper())
