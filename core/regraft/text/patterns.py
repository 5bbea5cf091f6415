"""Regular expressions that are compiled on first use, since one reply needs few of them."""

import re
from typing import Any, cast


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Lazy(pattern, flags))


def lazy_by_script(ascii_only: str, general: str) -> re.Pattern[str]:
    """Two patterns that agree on ASCII. A wide range of characters is slow to compile and match."""
    return cast(re.Pattern[str], _ByScript(lazy(ascii_only), lazy(general)))


class _ByScript:
    def __init__(self, ascii_only: re.Pattern[str], general: re.Pattern[str]) -> None:
        self._patterns = general, ascii_only

    def __getattr__(self, name: str) -> object:
        def method(text: str, *bounds: int) -> Any:
            return getattr(self._patterns[text.isascii()], name)(text, *bounds)

        setattr(self, name, method)
        return method


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method
