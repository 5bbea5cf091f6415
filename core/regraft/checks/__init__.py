"""What a change would newly break. Whatever was wrong with the file before is not reported.

One rule says what stops a write: the language's own parser rejects the text, or its grammar does
and a witness confirms it. Every other error only warns.
"""

from collections.abc import Iterator
from dataclasses import replace

from regraft import limits
from regraft.checks import keys
from regraft.checks.flush_lines import flush_lines
from regraft.checks.revision import Finding, Revision, unchecked
from regraft.languages.table import PYTHON, language_named, name_for
from regraft.source import Source

_MOST_FINDINGS = 20


def new_findings(revision: Revision) -> list[Finding]:
    if len(revision.after.text) > limits.PARSED_CHARACTERS and not revision.after.language.is_prose:
        return [unchecked(f"it is over {limits.PARSED_CHARACTERS // limits.MEGABYTE} MB")]
    findings = _check(revision) + keys.check(revision)
    if findings and revision.after.syntax.is_template:
        # What the tags will write is unknown, and two branches may well have one key.
        findings = [finding.doubted() for finding in _check(_without_tags(revision))]
    if not revision.before.text.strip():
        # A new file may be a template or a fixture.
        findings = [finding.doubted() for finding in findings]
    return sorted(findings)[:_MOST_FINDINGS]


def prepare_checks(source: Source) -> None:
    """Compute now what the checks of a change to this text will ask for."""
    if source.language is PYTHON:
        flush_lines(source.text)


def _check(revision: Revision) -> list[Finding]:
    language = revision.after.language
    if language.is_prose:
        return []
    if revision.before.notebook and not revision.after.notebook:
        return [Finding(revision.written[0], "syntax", "The file is no longer a valid notebook.")]
    if language is PYTHON or _is_python_notebook(revision.after):
        from regraft.checks import python  # A command loads only its own language's checks.

        return python.check(revision)
    from regraft.checks import grammar, parsers, plain

    if language.parser:
        return parsers.check(revision)
    if language.grammar:
        return [x for part in (revision, *_embedded(revision)) for x in grammar.check(part)]
    return plain.check(revision)


def _is_python_notebook(source: Source) -> bool:
    return source.notebook is not None and language_named(source.notebook.language) is PYTHON


def _embedded(revision: Revision) -> Iterator[Revision]:
    """The change as each other language in the file sees it, such as that of a page's scripts."""
    old_texts = {inner.language: inner.text for inner in revision.before.syntax.embedded}
    for inner in revision.after.syntax.embedded:
        old_text = old_texts.get(inner.language, "")
        if old_text.split() != inner.text.split():
            before = Source(name_for("", inner.language.name), old_text)
            yield replace(revision, before=before, after=Source(before.name, inner.text, before))


def _without_tags(revision: Revision) -> Revision:
    before, after = (
        Source(source.name, source.language.without_template_tags(source.text))
        for source in (revision.before, revision.after)
    )
    return replace(revision, before=before, after=after)
