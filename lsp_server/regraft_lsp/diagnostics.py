"""Failures as diagnostics, in the document that holds the reply."""

from lsprotocol import types

from regraft.results import Candidate, Outcome, Plan, Status
from regraft_lsp.messages import plain
from regraft_lsp.positions import lsp_range
from regraft_lsp.view import ClientView

_SOURCE = "regraft"
_NO_FILE = "This block names no file. To apply it from here, put the path on the line above it."


def block_diagnostic(outcome: Outcome, view: ClientView) -> types.Diagnostic:
    # No fault of the reply: the block works from the clipboard, in the file that it is meant for.
    lacks_file = outcome.status == Status.MISSING and outcome.path is None
    return types.Diagnostic(
        range=lsp_range(view.first_line_in_reply(outcome.reply_range)),
        severity=types.DiagnosticSeverity.Hint if lacks_file else types.DiagnosticSeverity.Error,
        source=_SOURCE,
        code=outcome.status.value,
        message=_NO_FILE if lacks_file else plain(outcome.message),
        related_information=[_related(each, view) for each in outcome.candidates] or None,
    )


def reply_diagnostic(plan: Plan) -> types.Diagnostic:
    """For a reply that is refused as a whole."""
    return types.Diagnostic(
        range=types.Range(types.Position(0, 0), types.Position(1, 0)),
        severity=types.DiagnosticSeverity.Error,
        source=_SOURCE,
        code=plan.reason,
        message=plan.message,
    )


def _related(candidate: Candidate, view: ClientView) -> types.DiagnosticRelatedInformation:
    where = lsp_range(view.range_before(candidate.path, candidate.range))
    location = types.Location(view.file(candidate.path), where)
    return types.DiagnosticRelatedInformation(location, plain(candidate.label))
