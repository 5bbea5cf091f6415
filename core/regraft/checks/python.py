"""Python's syntax errors and undefined names, by ruff. Tree-sitter accepts bad indentation."""

from regraft.checks.excerpts import changed_statements
from regraft.checks.revision import Finding, Revision, unchecked
from regraft.checks.ruff import UNDEFINED_NAME, RuffError, lint


def check(revision: Revision) -> list[Finding]:
    try:
        return _by_ruff(revision)
    except RuffError as error:
        from regraft.checks import grammar

        return [unchecked(str(error)), *grammar.check(revision)]


def _by_ruff(revision: Revision) -> list[Finding]:
    # Most edits are cleared by an excerpt, at the same cost in a file of any size.
    if (excerpt := changed_statements(revision)) and not lint(excerpt):
        return []
    after = lint(revision.after)
    before = lint(revision.before) if after else []
    old_errors = sum(finding.code != UNDEFINED_NAME for finding in before)
    errors = [finding for finding in after if finding.code != UNDEFINED_NAME]
    if len(errors) > old_errors:
        # The parser's later complaints mostly follow from its first.
        first = min(errors, key=lambda error: revision.distance(error.span) if old_errors else 0)
        return [first.doubted() if old_errors else first]
    known = {finding.message for finding in before}
    undefined = (x for x in after if x.code == UNDEFINED_NAME and x.message not in known)
    # Names are not checked in a file that does not parse, so mending it reveals old ones.
    return [x for x in undefined if not old_errors or revision.distance(x.span) == 0]
