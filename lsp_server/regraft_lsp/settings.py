"""The client's `initializationOptions`, read once."""

from dataclasses import dataclass

from regraft_lsp.arguments import ArgumentError, Fields, checked_fields


@dataclass(frozen=True, kw_only=True)
class Settings:
    review_command: str | None = None
    """A command of the client's own, which shows a preview before anything is applied."""


def parse_settings(options: object) -> Settings:
    """Raises `ArgumentError`."""
    if options in (None, []):  # the second is how Lua writes an empty table
        return Settings()
    if not isinstance(options, dict):
        raise ArgumentError("initializationOptions", "expected an object")
    given = checked_fields(options, SETTINGS)
    return Settings(review_command=given.get("reviewCommand"))


def _is_name(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


SETTINGS: Fields = {"reviewCommand": (_is_name, "the id of a command in the client")}
