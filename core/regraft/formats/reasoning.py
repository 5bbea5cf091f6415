"""The tags around a model's reasoning, whose drafts are not edits."""

import re

from regraft.blocks import Malformed

_NAME = r"(?i:(?:\w{1,10}:)?(?:think|thinking|thoughts?|reasoning|reflection|scratchpad))"
OPENING = rf"<{_NAME}>|\[THINK\]"
CLOSING = rf"(?:</{_NAME}>|\[/THINK\])"
UNQUOTED_CLOSING = re.compile(rf"{CLOSING}(?![`'\"])")

NEVER_CLOSED = Malformed(
    "The reply ends inside its reasoning section, so the edits there may be drafts. Get the rest "
    "of the reply, or remove the section's opening tag if they are final.",
    cut_off=True,
)


def is_pair(opening: str, closing: str) -> bool:
    """Models mix up the short and the long form of a name."""
    first, second = (tag.strip("<[/]>").lower() for tag in (opening, closing))
    return first.startswith(second) or second.startswith(first)


def stands_apart(text: str, tag: re.Match[str]) -> bool:
    """Whether a closing tag starts a line or follows a sentence, unlike one that prose names."""
    before = text[max(0, tag.start() - 8) : tag.start()].rstrip(" \t")
    return not before or before.endswith(("\n", ".", "!", "?"))
