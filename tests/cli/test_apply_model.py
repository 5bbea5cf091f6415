from pathlib import Path

from apply_model.loopback import FILE, MERGED, REPLY
from cli.running import apply


def test_a_refused_snippet_goes_to_the_apply_model(model):
    Path("cart.py").write_text(FILE)
    result = apply(REPLY)
    assert "merged by merger" in result.output
    assert (result.exit_code, Path("cart.py").read_text()) == (0, MERGED)


def test_a_failing_apply_model_leaves_the_refusal_and_names_the_cause(model):
    Path("cart.py").write_text(FILE)
    model.send(500, b"")
    result = apply(REPLY)
    assert "500" in result.output
    assert (result.exit_code, Path("cart.py").read_text()) == (1, FILE)
