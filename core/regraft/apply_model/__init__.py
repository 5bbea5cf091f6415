"""A model that merges the snippets which the planner refuses. Start at `fallback.py`."""


class ApplyModelError(Exception):
    """The message goes on from the model's name, as in "did not answer within 30 s"."""
