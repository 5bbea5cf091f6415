import pytest
from pygls.exceptions import JsonRpcInvalidParams

from regraft_lsp.arguments import ArgumentError
from regraft_lsp.settings import Settings, parse_settings


@pytest.mark.parametrize("options", [None, {}, [], {"reviewCommand": None}])
def test_every_setting_is_optional(options):
    assert parse_settings(options) == Settings(review_command=None)


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ("review", "initializationOptions"),
        ({"reviewCommand": 1}, "reviewCommand"),
        ({"reviewCommand": ""}, "reviewCommand"),
        ({"review_command": "plugin.review"}, "review_command"),
    ],
)
def test_an_error_names_the_key(options, key):
    with pytest.raises(ArgumentError, match=f"^{key}: "):
        parse_settings(options)


async def test_a_bad_setting_fails_initialize(start):
    with pytest.raises(JsonRpcInvalidParams, match="reviewCommand: "):
        await start(options={"reviewCommand": 1})
