"""Shorthands for the replies and results that many tests need."""


def block(path, search, replace):
    return f"{path}\n<<<<<<< SEARCH\n{search}=======\n{replace}>>>>>>> REPLACE\n"


def statuses(plan):
    return [outcome.status for outcome in plan.blocks]


def after(plan):
    return {change.path: change.after for change in plan.files}


def files_after(plan, before):
    files = dict(before)
    for change in plan.files:
        files.pop(change.old_path or change.path, None)
        if change.after is not None:
            files[change.path] = change.after
    return files
