"""How a merge says no."""


class ConflictError(Exception):
    """The change cannot be carried over safely. The message is a clause that says why."""

    @classmethod
    def differs(cls, quoted: str, real: str) -> "ConflictError":
        return cls(f"the block changes {excerpt(quoted)}, but the file has {excerpt(real)}")


def excerpt(text: str) -> str:
    words = " ".join(text[:400].split())
    return f"`{words if len(words) <= 80 else words[:77] + '...'}`"
