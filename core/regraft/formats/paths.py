"""Telling a path from its decoration, and from words that only look like one."""

import re

LONGEST_LINE = 600
"""A longer line is never a label."""
_MOST_DECORATIONS = 10

_EXTENSIONS = """
    adoc asm astro bash bat bazel bzl c cc cfg cjs clj cmake cmd conf cpp cs csproj css csv cts cu
    cxx dart ejs el elm env erb erl ex exs fish fs gd gemspec glsl go gql gradle graphql groovy h
    haml hbs hcl hh hpp hs htm html ini ipynb j2 java jinja jl js json json5 jsonc jsonl jsx kt kts
    less lisp lock lua m md mdx mjs mk ml mm mod mts nim nix php pl plist pm prisma properties
    proto ps1 pug py pyi pyx r rake rb rs rst sass sbt scala scm scss sh sln sol sql svelte svg
    swift tex tf tmpl toml tpl ts tsv tsx twig txt vim vue xaml xml yaml yml zig zsh
"""
_KNOWN_NAME = re.compile(
    rf".*\.(?i:{'|'.join(_EXTENSIONS.split())})"
    r"|(?:Make|GNUmake|Docker|Container|Gem|Rake|Proc|Just|Jenkins|Vagrant|Caddy|Pip|Pod|Brew)file"
    r"(?:\.\w+)?|justfile|LICEN[CS]E|CODEOWNERS|\.\w+(?:ignore|rc|config|attributes)|\.env\.[\w.]+"
)
_PRODUCT = re.compile(r"(?:Node|Next|Nuxt|Vue|React|Express|Three|Chart|D3|Nest|Angular)\.js")
_PATH = re.compile(r"(?:[A-Za-z]:(?=[\\/]))?[^\x00-\x1f\ud800-\udfff<>:\"|?*`=;{}]++(?<![/\\.,!])")
_EXTENSION = re.compile(r"\.[A-Za-z][\w+-]*$")

_LEADER = re.compile(
    r"(?:#+|//+|--|;+|%|[-*+•>]|\d+[.)]) +|//(?=\w)|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? *"
    r"|(?i:step|change|edit) \d+[:.)]\** +"
)
_CAPTION = re.compile(
    r"[*_]*(?:(?:new|updated?|modif(?:y|ied)|created?|edit|target|in)(?: the)? )?"
    r"(?:file ?(?:name|path)?|path)(?: \d+| to \w+)?[*_]* ?[:：][*_]* *",  # noqa: RUF001
    re.IGNORECASE,
)
_VERB = re.compile(r"(?:In|Updated?|Modif(?:y|ied)|Created?|Edit|File|Changes (?:to|in)):? +")
_TRAILER = re.compile(
    r"(?: *[:：]|:L?\d+(?:[-:]L?\d+)?|#L\d+(?:-L?\d+)?| +\([^()]*\)| +[*_]\([^()]*\)[*_]"  # noqa: RUF001
    r"| +\[[\w ]+\]| +#+|(?<=[`*])\.)$"
)
_WRAPPED = re.compile(
    r"(\*{1,3}|_{1,2}|`+|[\"']|={3,}|-{3,})(?P<a>.+?)\1|\[(?P<b>[^\]].*)\]|“(?P<c>.+)”"
    r"|<(\w+)>(?P<d>.+)</\5>|<!--(?P<e>.+)-->|/\*(?P<f>.+)\*/"
)
_DESCRIBED = re.compile(r"(\S+?)(?::\**| [-\u2013\u2014]) +\S.*")
_LINK = re.compile(r"\[(.+)\]\(([^()\s]+)\)")
_ATTRIBUTE = re.compile(
    r"\b(?:title|file|file_?name|file_?path|path|name)=(?:\"([^\"]+)\"|'([^']+)'|([^\s\"'>}]+))"
)
_WORD = re.compile(r"`([^`\n]++)`|([^\s`*\"“”<>|，。：、]++)")  # noqa: RUF001
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[_\[\]()])")


def stated_by(line: str) -> tuple[str, ...]:
    """The spellings of the path, if that is all a line says."""
    if len(line) > LONGEST_LINE:
        return ()
    if line.lstrip().startswith("<") and (attribute := _attribute(line)):
        return attribute
    core, is_quoted, is_captioned = _undecorated(line)
    if link := _LINK.fullmatch(core):
        shown, target = stated_by(link[1]), stated_by(link[2])
        return fullest_first(shown, target)
    if _is_path(core, is_quoted, is_captioned):
        return _spellings(core)
    described = _DESCRIBED.fullmatch(core)
    if described and not any(map(is_file_name, mentioned_in(core[described.end(1) :]))):
        return tuple(filter(is_file_name, stated_by(described[1])))
    return ()


def stated_by_fence(info: str) -> tuple[str, ...]:
    """The path in a fence's info string: `py:a.py`, `py a.py`, `py title="a.py"` or `a.py`."""
    if len(info) > LONGEST_LINE:
        return ()
    if attribute := _attribute(info):
        return attribute
    language = re.match(r"(?:\d+:\d+|[\w+#-]+)(?::(?![\\])| +)", info)
    if language:
        return stated_by(info[language.end() :])
    return stated_by(info) if "." in info and is_file_name(info) else ()


def mentioned_in(prose: str) -> tuple[str, ...]:
    """The words that may be paths."""
    found: list[str] = []
    for quoted, bare in dict.fromkeys(_WORD.findall(prose.replace("](", " "))):
        word = _unpunctuated(quoted or bare) if len(quoted or bare) <= LONGEST_LINE else ""
        if _is_mention(word, bool(quoted)):
            found += _spellings(word)
    return tuple(dict.fromkeys(found))


def lone_name(line: str) -> tuple[str, ...]:
    """What a line says if it could be a file's name, though nothing shows that it is one."""
    if len(line) > LONGEST_LINE:
        return ()
    core, is_quoted, _ = _undecorated(line)
    if " " in core:
        fits = core.count(" ") < 3 and is_file_name(core) and not line.rstrip().endswith(":")
    else:
        fits = is_quoted or not core.istitle() or core == line.strip()
    return _spellings(core) if fits and _PATH.fullmatch(core) and re.search(r"\w", core) else ()


def is_file_name(path: str) -> bool:
    """Whether the last part has a well-known extension or is a well-known name."""
    return bool(_KNOWN_NAME.fullmatch(path.replace("\\", "/").rpartition("/")[2]))


def fullest_first(nearest: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
    """The nearest statement of a path, after any other that only adds folders to it."""
    if not nearest:
        return other
    return (*(path for path in other if path.endswith(f"/{nearest[0]}")), *nearest)


def _undecorated(line: str) -> tuple[str, bool, bool]:
    """The line's core, whether that was in quotes, and whether it was called a file."""
    core, is_quoted, is_captioned = line.strip(), False, False
    for _ in range(_MOST_DECORATIONS):
        if (wrapped := _WRAPPED.fullmatch(core)) and (inner := _inside(wrapped)):
            is_quoted = is_quoted or core[0] in "`\"'“<"
            core = inner
        elif trailer := _TRAILER.search(core):
            core = core[: trailer.start()]
        elif caption := _CAPTION.match(core):
            core, is_captioned = core[caption.end() :], True
        elif not is_quoted and (leader := _LEADER.match(core) or _VERB.match(core)):
            core = core[leader.end() :]
        else:
            break
    return core, is_quoted, is_captioned


def _inside(wrapped: re.Match[str]) -> str:
    """What a pair of marks holds; nothing if they belong to two pairs, as in `[a]/[b]`."""
    inner = next(filter(None, wrapped.groupdict().values()))
    if wrapped["b"] and inner.find("]") < inner.find("["):
        return ""
    return inner.strip()


def _is_path(core: str, is_quoted: bool, is_captioned: bool) -> bool:
    if not _PATH.fullmatch(core) or _PRODUCT.fullmatch(core):
        return False
    *earlier, last = core.split(" ")
    if not earlier:
        if is_captioned or is_file_name(core):
            return True
        has_folder = "/" in core or "\\" in core
        is_words = core[0].isupper() and not _EXTENSION.search(core)  # Before/After
        return (not is_words if has_folder else bool(_EXTENSION.search(core))) and core[0] != "#"
    if not _EXTENSION.search(last) or any(is_file_name(word.rstrip(",")) for word in earlier):
        return False
    return is_quoted or is_captioned or "/" in earlier[0] or "\\" in earlier[0]


def _is_mention(word: str, is_quoted: bool) -> bool:
    if not _PATH.fullmatch(word) or _PRODUCT.fullmatch(word):
        return False
    if " " in word:
        return is_file_name(word)
    if is_file_name(word):
        return word[1:] not in _EXTENSIONS.split() or word == ".env"
    if "/" in word and not _EXTENSION.search(word):
        return is_quoted and word[0] not in "/@"  # not "and/or", a route or a package
    return bool(_EXTENSION.search(word)) and (is_quoted or len(word) > 3)


def _unpunctuated(word: str) -> str:
    word = word.rstrip(".,;:!?").removesuffix("'s")
    word = word.strip("'").rstrip(")]").rstrip(".,")
    for opening, closing in "()", "[]":
        if word.startswith(opening) and closing not in word:
            word = word[1:]
    return _TRAILER.sub("", word) if ":" in word or "#" in word else word


def _attribute(text: str) -> tuple[str, ...]:
    for found in _ATTRIBUTE.finditer(text):
        value = found[1] or found[2] or found[3]
        if _is_path(value, is_quoted=True, is_captioned=found[0].startswith(("file", "path"))):
            return _spellings(value)
    return ()


def _spellings(path: str) -> tuple[str, ...]:
    """A backslash is a Windows separator or, before some characters, a Markdown escape."""
    windows = path.replace("\\", "/")
    markdown = _MARKDOWN_ESCAPE.sub("", path).replace("\\", "/")
    is_escaped = "/" in path or path.startswith("\\_") or "\\_\\_" in path
    return tuple(dict.fromkeys((markdown, windows) if is_escaped else (windows, markdown)))
