"""Opening a document prepares for its first preview."""

import asyncio
from types import SimpleNamespace

import pytest
from lsprotocol import types

from regraft_lsp import resident_ruff
from regraft_lsp.documents import DocumentStore
from regraft_lsp.editor import Abilities, Editor
from regraft_lsp.positions import Encoding
from regraft_lsp.warming import Warmer


@pytest.fixture
def open_all(tmp_path, monkeypatch):
    """Returns the names of the documents that were parsed, and the edits of the rehearsals."""
    monkeypatch.setattr(resident_ruff, "keep_ruff_ready", lambda: None)
    store, edits = DocumentStore(), []

    def snapshot():
        return Editor(
            folder_uris=(tmp_path.as_uri(),),
            documents=store.snapshot(),
            encoding=Encoding.UTF16,
            abilities=Abilities.of(types.ClientCapabilities()),
        )

    protocol = SimpleNamespace(structure_message=dict, _serialize_message=edits.append)
    warmer = Warmer(snapshot, protocol)

    async def open_all(texts):
        for name, text in texts.items():
            store.open((tmp_path / name).as_uri(), 1, text)
            warmer.document_opened((tmp_path / name).as_uri())
        await asyncio.wait([warmer._task])
        documents = store.snapshot().items()
        return [path.name for path, x in documents if "parsed" in vars(x.source.syntax)], edits

    return open_all


async def test_a_document_is_parsed_and_its_language_rehearsed_once(open_all, tmp_path):
    await open_all({"a.py": "n = 1\n"})
    parsed, (edit, _) = await open_all({"b.py": "n = 2\n"})
    assert parsed == ["a.py", "b.py"]
    assert [x.new_text for x in edit.document_changes[0].edits] == [", 1"]
    assert list(tmp_path.iterdir()) == []


async def test_of_many_at_once_only_the_last(open_all):
    parsed, _ = await open_all({"a.js": "f();\n", "b.js": "f();\n", "c.js": "f();\n"})
    assert parsed == ["c.js"]


async def test_a_large_one_is_left_alone(open_all):
    parsed, _ = await open_all({"a.js": "f();\n" * 300_000})
    assert parsed == []
