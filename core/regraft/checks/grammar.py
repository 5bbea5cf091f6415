"""New syntax errors, by tree-sitter. Some grammars find errors in most real files."""

from collections.abc import Iterator
from heapq import nsmallest

from tree_sitter import Node

from regraft.checks import plain
from regraft.checks.revision import Finding, Revision
from regraft.merging.conflict import excerpt
from regraft.syntax.parsing import Parsed

_MOST_ERRORS = 5


def check(revision: Revision) -> list[Finding]:
    before, after = revision.before.syntax.parsed, revision.after.syntax.parsed
    if after is None or revision.after.syntax.is_sound:
        return []
    old_errors = sum(1 for _ in _errors(before)) if before else 0
    code = revision.syntax_code(parsed_before=not old_errors)
    errors = [Finding(after.span(node), code, _message(node, after)) for node in _errors(after)]
    added = min(len(errors) - old_errors, _MOST_ERRORS)
    nearest = nsmallest(added, errors[:1000], key=lambda error: revision.distance(error.span))
    # An old error can swallow a new one.
    return nearest or plain.unbalanced_brackets(revision)


def _errors(parsed: Parsed) -> Iterator[Node]:
    """The innermost nodes at which the parser gave up."""
    pending = [parsed.tree.root_node] if parsed.tree.root_node.has_error else []
    while pending:
        node = pending.pop()
        faulty = [child for child in node.children if child.has_error]
        pending += reversed(faulty)
        if not faulty:
            yield node


def _message(node: Node, parsed: Parsed) -> str:
    if node.is_missing:
        return f"Syntax error: `{node.type}` is missing."
    return f"Syntax error at {excerpt(parsed.text(node))}."
