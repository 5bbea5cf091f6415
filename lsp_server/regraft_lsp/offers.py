"""Code actions and code lenses. They carry a command, since a ready edit would go stale."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lsprotocol import types

from regraft.results import Status
from regraft_lsp.editor import Abilities
from regraft_lsp.messages import plain

if TYPE_CHECKING:
    from regraft_lsp.survey import Entry, Survey

ACTION_KIND = types.CodeActionKind.RefactorRewrite
_TITLE = "Apply AI edit"
_MOST_LENS_COMMANDS = 200
"""Each lists every other block, so their size grows with the square of their number."""


def is_wanted(context: types.CodeActionContext) -> bool:
    """Whether the client asks for our kind of action, or for one that includes it."""
    kind = f"{ACTION_KIND.value}."
    return not context.only or any(not k or kind.startswith(k + ".") for k in context.only)


def is_invoked(context: types.CodeActionContext) -> bool:
    """Whether the user asked, and not the editor, to see if it should light a bulb."""
    return context.trigger_kind != types.CodeActionTriggerKind.Automatic


@dataclass(frozen=True)
class Offers:
    review_command: str | None
    abilities: Abilities

    def actions(
        self, params: types.CodeActionParams, survey: "Survey | None"
    ) -> list[types.CodeAction]:
        commands = []
        if survey:
            entry = next((e for e in survey.entries if _share_a_line(e.range, params.range)), None)
            if entry:
                commands.append(self._one_block(survey, entry, _TITLE))
            if entry or is_invoked(params.context):
                commands.append(self._all_blocks(survey))
        elif self.review_command and is_invoked(params.context):
            title, argument = f"{_TITLE} from clipboard", {"uri": params.text_document.uri}
            commands = [types.Command(title, self.review_command, arguments=[argument])]
        return [types.CodeAction(c.title, kind=ACTION_KIND, command=c) for c in commands if c]

    def lenses(self, survey: "Survey") -> list[types.CodeLens]:
        lenses = [lens for entry in survey.entries if (lens := self._lens(survey, entry))]
        if command := self._all_blocks(survey):
            lenses.insert(0, _above(survey.entries[0], command))
        return lenses

    def _lens(self, survey: "Survey", entry: "Entry") -> types.CodeLens | None:
        text = _summary(entry)
        if len(survey.entries) <= _MOST_LENS_COMMANDS:
            title = f"{_TITLE}: {text[0].lower()}{text[1:]}" if text else _TITLE
            if command := self._one_block(survey, entry, title):
                return _above(entry, command)
        return _above(entry, types.Command(text, "")) if text else None

    def _one_block(self, survey: "Survey", entry: "Entry", title: str) -> types.Command | None:
        if entry.applies_alone or (self.review_command and entry.outcome.candidates):
            return self._command(title, survey, {entry.outcome.index})
        return None

    def _all_blocks(self, survey: "Survey") -> types.Command | None:
        plan, entries = survey.plan, survey.entries
        if self.review_command:  # in a review, failed blocks can be settled or switched off
            is_useful = bool(plan.files) or any(entry.outcome.candidates for entry in entries)
        else:
            is_useful = bool(plan.files) and plan.ok
        if not is_useful or len(entries) < 2:
            return None
        numbers = {entry.outcome.index for entry in entries}
        return self._command(f"{_TITLE}: all {len(entries)} blocks", survey, numbers)

    def _command(self, title: str, survey: "Survey", numbers: set[int]) -> types.Command | None:
        if not (self.review_command or self.abilities.applies_edits):
            return None
        argument: dict[str, object] = {"replyUri": survey.uri, "planId": survey.plan.id}
        if skip := [block.index for block in survey.plan.blocks if block.index not in numbers]:
            argument["skip"] = skip
        return types.Command(title, self.review_command or "regraft.apply", arguments=[argument])


def _summary(entry: "Entry") -> str | None:
    """Where the block lands. Why one does not is for its diagnostic to say."""
    outcome = entry.outcome
    if entry.is_pending:
        return "Waiting for the rest of this block"
    if not outcome.status.ok:
        return None
    text = outcome.message.removesuffix(".") + (f", in {outcome.symbol}" if outcome.symbol else "")
    is_doubtful = outcome.needs_review and outcome.status == Status.RESOLVED
    return plain(f"{text} (needs review)" if is_doubtful else text)


def _above(entry: "Entry", command: types.Command) -> types.CodeLens:
    return types.CodeLens(types.Range(entry.range.start, entry.range.start), command)


def _share_a_line(one: types.Range, other: types.Range) -> bool:
    return one.start.line <= other.end.line and other.start.line <= one.end.line
