"""What the sentence above a code fence says that the code is."""

import re
from enum import Enum, auto

from regraft.formats.patterns import lazy
from regraft.text.spans import Span


class Role(Enum):
    OLD = auto()
    """The code as it is now."""
    REMOVAL = auto()
    REPLACEMENT = auto()
    """It answers the listing above, and so shows that to be old code."""
    NEW = auto()
    """New code, which takes the place of old code if that stands above."""
    BELOW = auto()
    """To be added under the listing above."""
    ABOVE = auto()
    ILLUSTRATION = auto()
    NONE = auto()


_LONGEST = 500
_SENTENCE_END = lazy(r"[.!?] +(?=\S)")
_ASIDE = lazy(r" ?\([^()]*+\)")
_CODE_WORD = lazy(r"`[^`]*+`|(?<!\S)[^\s./]*+[./]\w\S*+")
_WORD = lazy(r"[\w']+")

_CODE = r"(?: (?:exact|whole|entire))?(?: (?:code|lines?|block|part|section|version|one|snippet))?"
_THIS = r"(?:this|these|it|that|them|the following)"
_THIS_CODE = rf"(?: {_THIS})?{_CODE}"
_STEP = r"(?:(?:\d+|step|and|then|now|next|first|also|just|simply|so) )*+"
_WHERE = r"(?: (?:in|from|at|on|around|near)(?: \w+){0,4})?"
_ADD = rf"{_STEP}(?:add|insert|put){_THIS_CODE}(?: (?:right|just|directly|immediately))?"
_ALTER = r"(?:replace|change|update|modify|rewrite|swap|fix)"
_ROLES = {
    Role.REPLACEMENT: (
        rf"^{_STEP}(?:{_ALTER}(?: {_THIS})? )?(?:with|to|into|by|becomes|should be(?:come)?)"
        rf"{_THIS_CODE}$|^after(?: (?:the )?(?:fix|change))?$"
    ),
    Role.BELOW: rf"^{_ADD} (?:after|below|under){_THIS_CODE}$",
    Role.ABOVE: rf"^{_ADD} (?:before|above){_THIS_CODE}$",
    Role.REMOVAL: rf"^{_STEP}(?:in(?: code)? )?(?:remove|delete) {_THIS}{_CODE}{_WHERE}$",
    Role.NEW: (
        rf"^(?:new|updated|fixed|corrected|use|do|write){_CODE}(?: this instead| instead)?$"
        rf"|^(?:use|do|write) this$"
        rf"|\b{_ALTER} .*\b(?:with|to|like|as)(?: follows| so|{_THIS_CODE})$"
        rf"|\b(?:how (?:you can|you could|to)|example of the) (?:{_ALTER}|updated|modified|fixed)\b"
    ),
    Role.OLD: (
        rf"^(?:before|old|original|current|currently|previous|from){_CODE}$"
        rf"|^{_STEP}(?:in code )?(?:replace|change|swap|remove|delete)(?: from|{_THIS_CODE})$"
        rf"|(?:^{_STEP}|\band |\bcode |\byou can )(?:find|locate|look for|search for)\b(?!.* and )"
        rf"|\b(?:instead of|(?:replace|change|swap) {_THIS}){_THIS_CODE}{_WHERE}$"
        r"|\b(?:current|original|old|existing) .{0,60}\b(?:is|looks like|reads|has)(?: this)?$"
        r"|\b(?:currently|right now \w+) (?:have|has|looks|reads|is)\b"
        r"|\b(?:problem|bug|issue|culprit) is (?:here|in|this)\b"
    ),
    Role.ILLUSTRATION: (
        rf"^(?!{_STEP}(?:in code )?(?:{_ALTER}|add|create)\b).*"
        r"\b(?:usage|example|for instance|try (?:it|this out)|output|prints|error message"
        r"|you can (?:now |then )?(?:use|call|run|test)|(?:use|call|run|test|verify) (?:it|them)"
        r"|to (?:run|test|verify))\b"
    ),
}
_CREATES = lazy(r"\b(?:create|new file|save (?:it|this|the following) (?:as|to|in))\b")


def caption_above(text: str, prose: Span) -> str:
    """The last sentence of the prose."""
    line = text[max(prose.start, prose.end - _LONGEST) : prose.end].rstrip("> \t\n")
    return _SENTENCE_END.split(line.rpartition("\n")[2])[-1]


def role_of(caption: str) -> Role:
    words = _plain(caption)
    return next((role for role, form in _ROLES.items() if re.search(form, words)), Role.NONE)


def creates(caption: str) -> bool:
    return bool(_CREATES.search(_plain(caption)))


def _plain(caption: str) -> str:
    """Only the words. A name or a path, which may be `examples/usage.py`, becomes "code"."""
    bare = _CODE_WORD.sub(" code ", _ASIDE.sub("", caption))
    return " ".join(_WORD.findall(bare.lower().replace("_", " ")))
