"""Telling paths from words that only look like them, without asking the disk."""

import re
from urllib.parse import unquote

from regraft.languages.table import known_file
from regraft.text.patterns import lazy

LONGEST_PATH = 600
LINE_NUMBER = r":L?\d++(?:[-:]L?\d++)?|#L\d++(?:-L?\d++)?"
"""A pattern for the place that may follow a path."""
HINT = lazy(r"\.[A-Za-z]|/|\\|file|File|Path|path|LICEN|CODEOWNERS")
"""Text without any of this holds no path."""

_WIDE_MARKS = r"\u3001\u3002\u300c-\u3011\uff01\uff08\uff09\uff0c\uff1a\uff1b\uff1f"
_URI = lazy(r"(?:file://)?/(?=[A-Za-z](?::|%3[Aa])[/\\])|file://(?=/)")
_DOTFILE = lazy(r"\.\w+(?:ignore|rc|config|attributes)")
_PRODUCT = r"(?:Node|Next|Nuxt|Vue|React|Express|Three|Chart|D3|Nest|Angular)\.js$"
_COMMAND = (
    r"(?:\$|python3?|pytest|node|np[mx]|go|cargo|git|bash|sh|ruby|php|cat|touch|rm|pip3?|uv|yarn|pnpm"
    r"|mkdir|cd|sudo|brew|docker|mvn|dotnet|composer|mix|curl) "
)
COMMAND = lazy(rf"{_COMMAND}(?![=:(]|func\b|\d)")
_PATH = lazy(
    rf"(?!{_PRODUCT}|{_COMMAND})(?:file://)?(?:/?[A-Za-z]:(?=[\\/]))?"
    rf"(?:[^\x01-\x1f{_WIDE_MARKS}<>:\"|?*`=;]++|=(?=[\w-]++/))++(?<![/\\.,!])"
)
EXTENSION = lazy(r"\.[A-Za-z][\w+-]*+$", re.ASCII)

_WORD = lazy(rf"`([^`\n]++)`|([^\s`*\"“”<>|{_WIDE_MARKS}]++)")
_UNSPACED_SCRIPT = lazy(r"[\u3040-\u9fff\uac00-\ud7af]+")
_LINE_NUMBER = lazy(rf"(?:{LINE_NUMBER})$")
_MARKDOWN_ESCAPE = lazy(r"\\(?=[_\[\]()])")


def mentioned_in(prose: str) -> tuple[str, ...]:
    """The words that may be paths."""
    found: list[str] = []
    prose = prose.replace("](", " ")
    for text in dict.fromkeys((_UNSPACED_SCRIPT.sub(" ", prose), prose)):
        for quoted, bare in _WORD.findall(text):
            word = quoted or bare
            if len(word) <= LONGEST_PATH and HINT.search(word):
                word = _unpunctuated(word)
                found += spellings(word) if _is_mention(word, bool(quoted)) else ()
    return tuple(dict.fromkeys(found))


def is_file_name(path: str) -> bool:
    """Whether the last part has a well-known extension or is a well-known name."""
    name = path.replace("\\", "/").rpartition("/")[2]
    return known_file(name) is not None or bool(_DOTFILE.fullmatch(name))


def is_path(core: str, is_quoted: bool, is_captioned: bool) -> bool:
    """Whether a label is a path. Quotes, or a caption that calls it a file, speak for that."""
    if not _PATH.fullmatch(core):
        return False
    *earlier, last = core.split(" ")
    if not earlier:
        if is_captioned or is_file_name(core):
            return True
        is_words = core[0].isupper() and not EXTENSION.search(core)  # Before/After
        return _has_folder(core) and not is_words
    if not EXTENSION.search(last) or any(is_file_name(word.rstrip(",")) for word in earlier):
        return False
    return is_quoted or is_captioned or _has_folder(earlier[0])


def unglued(path: str) -> tuple[str, ...]:
    """Chinese and Japanese put no space between a word and a path, whose name may be such too."""
    word = None if path.isascii() else _UNSPACED_SCRIPT.match(path)
    rest = path[word.end() :] if word else ""
    return spellings(rest) if rest[:1].isalnum() else ()


def _has_folder(path: str) -> bool:
    return "/" in path or "\\" in path


def _is_mention(word: str, is_quoted: bool) -> bool:
    if not _PATH.fullmatch(word):
        return False
    if " " in word:
        return is_file_name(word)
    if is_file_name(word):
        return not known_file(f"_{word}") or word.rfind(".") != 0 or word == ".env"
    if "/" in word and not EXTENSION.search(word):
        return is_quoted and word[0] not in "/@"  # not "and/or", a route or a package
    return bool(EXTENSION.search(word)) and (is_quoted or len(word) > 3)


def _unpunctuated(word: str) -> str:
    word = word.rstrip(".,;:!?").removesuffix("'s")
    word = word.strip("'=").rstrip(")]").rstrip(".,")
    for opening, closing in "()", "[]":
        if word.startswith(opening) and closing not in word:
            word = word[1:]
    return _LINE_NUMBER.sub("", word)


def spellings(path: str) -> tuple[str, ...]:
    """A backslash is a Windows separator or, before some characters, a Markdown escape."""
    if prefix := _URI.match(path):
        path = unquote(path[prefix.end() :])
    if not path:
        return ()
    windows = path.replace("\\", "/")
    markdown = _MARKDOWN_ESCAPE.sub("", path).replace("\\", "/")
    is_escaped = "/" in path or path.startswith("\\_") or "\\_\\_" in path
    return tuple(dict.fromkeys((markdown, windows) if is_escaped else (windows, markdown)))
