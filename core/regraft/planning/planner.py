"""A reply and a workspace in, a plan out."""

from collections.abc import Iterator, Sequence

from regraft import limits
from regraft.blocks import Block, Leftover, TaggedEdit
from regraft.checks import new_findings
from regraft.checks.revision import Revision
from regraft.planning.asides import Asides
from regraft.planning.changes import file_change, one_for_each_path
from regraft.planning.diff import unified_diff
from regraft.planning.draft import Draft
from regraft.planning.elsewhere import Elsewhere
from regraft.planning.files import Files
from regraft.planning.hunks import with_after_ranges
from regraft.planning.locating import locate, locate_included
from regraft.planning.paths import Paths
from regraft.planning.plan_id import PlanId, StalePlanError
from regraft.planning.request import OptionError, Request
from regraft.planning.searching import FileSearch
from regraft.planning.second_paste import mark_applied
from regraft.planning.settling import Settler
from regraft.planning.ways import Ways
from regraft.prompting.repair import Situation, repair_prompt
from regraft.reply import Reply, read_reply
from regraft.results import FileChange, Outcome, Plan, Problem, Status
from regraft.text.spans import Span
from regraft.wording.templates import counted
from regraft.workspace import Workspace


def plan_reply(request: Request, workspace: Workspace, *, resend: bool = False) -> Plan:
    """Raises `OptionError`, but nothing for a bad reply.

    With `resend`, the repair prompt is for a model that has to send all of its blocks again.
    """
    if len(request.reply.encode(errors="replace")) > limits.REPLY_BYTES:
        return _too_large(request, f"{limits.REPLY_BYTES // limits.MEGABYTE} MB")
    reply = read_reply(request.reply)
    if len(reply.blocks) > limits.BLOCKS:
        return _too_large(request, f"{limits.BLOCKS:,} blocks")
    return plan_blocks(reply.blocks, request, workspace, reply.leftovers, resend=resend)


def plan_blocks(
    blocks: list[Block],
    request: Request,
    workspace: Workspace,
    leftovers: Sequence[Leftover] = (),
    *,
    resend: bool = False,
) -> Plan:
    plan_id = PlanId(request.plan_id)
    try:
        return _plan(Reply(blocks, [*leftovers]), request, workspace, plan_id, resend)
    except StalePlanError:
        message = "The reply or a file has changed since the preview. Preview it again."
        return Plan(id=str(plan_id), reason="stale_plan", message=message)


def _plan(
    reply: Reply, request: Request, workspace: Workspace, plan_id: PlanId, resend: bool
) -> Plan:
    files, search = Files(workspace), FileSearch(workspace, request)
    # Every target is read first, so that the id does not depend on what is skipped or chosen.
    located, leftovers = locate(reply.blocks, request, workspace, files, search)
    plan_id.begin([request.reply, str(len(located)), *files.fingerprints()])
    others = Asides([*reply.leftovers, *leftovers], request)
    asides = others.listed(len(located))
    located += [
        locate_included(block, located, Paths(workspace, request), files, plan_id)
        for block in others.blocks()
    ]
    if not located:
        message = "The reply holds no edits."
        return Plan(id=str(plan_id), reason="no_blocks", message=message, asides=asides)
    _check_block_numbers(request, len(located))

    paths = Paths(workspace, request)
    mark_applied(located, files, strict=request.strict)
    elsewhere = Elsewhere(located, search, files, request, plan_id)
    settler = Settler(request, paths, files, plan_id, Ways(located, request), elsewhere)
    for done, block in enumerate(located):
        if request.progress:
            request.progress(done, len(located))
        settler.settle(block)

    lost_typing = []
    if request.edited:
        from regraft.planning.revising import add_typing  # Only an editor's review needs it.

        lost_typing = add_typing(request, paths, files, plan_id)
    outcomes = tuple(with_after_ranges(settler.outcomes, settler.drafts))
    changes = [
        (draft, change) for draft in files.changed() if (change := file_change(draft, files))
    ]
    problems = tuple(problem for draft, change in changes for problem in _problems(draft, change))
    failure = next((outcome for outcome in outcomes if not outcome.status.ok), None)
    situation = Situation(
        edited={change.path: draft.current for draft, change in changes if draft.present},
        shows_tags=any(isinstance(block.action, TaggedEdit) for block in reply.blocks),
        resend=resend,
    )
    return Plan(
        id=str(plan_id),
        reason=f"block_{failure.index}_{failure.status}" if failure else None,
        message=_summary(outcomes, [change for _, change in changes]),
        blocks=outcomes,
        files=one_for_each_path([change for _, change in changes]),
        problems=problems,
        diff="".join(unified_diff(draft, change) for draft, change in changes),
        repair_prompt=repair_prompt(outcomes, settler.failures, problems, situation),
        lost_typing=tuple(lost_typing),
        asides=asides,
    )


def _problems(draft: Draft, change: FileChange) -> Iterator[Problem]:
    if not draft.present or not draft.pieces:
        return
    after = draft.current
    end = max(0, len(after.text) - 1)
    for span, code, message in new_findings(Revision(draft.original, after, draft.edits)):
        place = after.lines.range_of(Span(min(span.start, end), min(span.end, end)))
        yield Problem(path=change.path, range=place, code=code, message=message)


def _too_large(request: Request, limit: str) -> Plan:
    message = f"The reply is over the limit of {limit}. Apply it in parts."
    plan_id = PlanId(None)
    plan_id.begin([request.reply])
    return Plan(id=str(plan_id), reason="too_large", message=message)


def _check_block_numbers(request: Request, count: int) -> None:
    given = {"skip": request.skip, "choices": request.choices, "places": request.places}
    for option, numbers in given.items():
        for number in numbers:
            if not 1 <= number <= count:
                detail = f"there is no block {number}; the reply has {counted(count, 'block')}"
                raise OptionError(option, detail)


def _summary(outcomes: Sequence[Outcome], changes: Sequence[FileChange]) -> str:
    failed = sum(not outcome.status.ok for outcome in outcomes)
    if failed:
        return f"{failed} of {counted(len(outcomes), 'block')} cannot be applied."
    if not changes:
        return "There is nothing to change."
    resolved = sum(outcome.status == Status.RESOLVED for outcome in outcomes)
    verb = "changes" if resolved == 1 else "change"
    return f"{counted(resolved, 'block')} {verb} {counted(len(changes), 'file')}."
