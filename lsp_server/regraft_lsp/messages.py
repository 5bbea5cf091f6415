"""Text that the editor shows as it comes, and that may quote a reply."""


def plain(message: str) -> str:
    """One line, without control characters or links, which VS Code would let run a command."""
    printable = "".join(char if char.isprintable() else " " for char in message)
    return " ".join(printable.split()).replace("](", "] (")
