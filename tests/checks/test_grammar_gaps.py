"""Valid code that a grammar rejects does not stop a write, and broken code beside it does."""

import pytest

import regraft
from replies import block

FILES = {
    "a.jsx": "const a = (\n  <p>\nHERE\n  </p>\n);\n",
    "a.tsx": "const a = (\n  <p>\nHERE\n  </p>\n);\n",
    "a.ts": "let a;\nHERE\n",
    "a.d.ts": "type A = 1;\nHERE\n",
    "a.html": "<!DOCTYPE html>\n<html><body>\nHERE\n</body></html>\n",
    "a.css": "a { color: red; }\nHERE {}\n",
    "a.h": "int a;\nint HERE;\n",
    "a.c": "void f(void) {\nHERE();\n}\n",
    "a.sh": "n=1\nHERE\necho done\n",
    "a.yaml": "a: 1\nHERE: 0\n",
    "package.json": '{\n"HERE": 0\n}\n',
    "tsconfig.app.json": '{\n"HERE": 0\n}\n',
}


def codes(name, new):
    text = FILES[name]
    (old,) = (line for line in text.splitlines(keepends=True) if "HERE" in line)
    plan = regraft.plan(block(name, old, f"{new}\n"), {name: text})
    assert plan.ok
    return {problem.code for problem in plan.problems}


@pytest.mark.parametrize(
    ("name", "new"),
    [
        ("a.jsx", "Tom & Jerry"),
        ("a.tsx", 'R&D {a && b} <a href="/?a=1&b=2">Q&A</a>'),
        ("a.tsx", "<><A.B>x</A.B></>"),
        ("a.ts", "export type * from './b';"),
        ("a.ts", "interface Box<in out T, out U> {}"),
        ("a.html", "<p>1) a & b > c < d</p>"),
        ("a.html", '<p {% if a > b %}id="x"{% endif %}>{{ a|default:"<" }}<%= a %></p>'),
        ("a.yaml", "{{- if .Values.b }}\nb: {{ .Values.b }}-x\n{{- end }}"),
        ("package.json", '"b": 1e+9'),
        ("tsconfig.app.json", '"b": [1, 2,], // why\n/* "c": 3 */'),
    ],
)
def test_a_known_gap_is_not_reported(name, new):
    assert codes(name, new) == set()


@pytest.mark.parametrize(
    ("name", "new"),
    [
        ("a.css", "@import url(b.css) layer(base);"),
        ("a.css", "@media (400px <= width <= 700px) { b { top: 0; } }"),
        ("a.css", "@keyframes k { 33.3% { top: 0; } }"),
        ("a.h", '#ifdef __cplusplus\nextern "C" {\n#endif\n#ifdef __cplusplus\n}\n#endif'),
        ("a.h", "API int g(void);"),
        ("a.c", "list_for_each(p, head) {\n  g(p);\n}"),
        ("a.c", "#if A\nif (a) {\n#else\nif (b) {\n#endif\n}"),
        ("a.sh", "case $n in\n  1) n=$((10#$n)) ;;\nesac"),
        ("a.sh", "for i do\n  awk '\n    { if (a) print }\n  '\ndone\ncat <<END\nif (\nEND"),
        ("a.d.ts", "export default function (): { a: 1 };"),
    ],
)
def test_a_weak_grammar_alone_only_warns(name, new):
    assert codes(name, new) == {"syntax_suspect"}


@pytest.mark.parametrize(
    ("name", "new"),
    [
        ("a.tsx", "Tom & Jerry {f(}"),
        ("a.tsx", "<b>x</i>"),
        ("a.jsx", "<b>Tom & Jerry</i>"),
        ("a.jsx", "<>x</b>"),
        ("a.ts", "export type * from './b';\nlet b = ;"),
        ("a.d.ts", "interface B {"),
        ("a.html", '<div class="a"\n<p>x</p></div>'),
        ("a.css", "b { top: 0;"),
        ("a.h", "#ifdef A"),
        ("a.c", "if (a) {"),
        ("a.c", "int n = 1 // one\nint m;"),
        ("a.sh", "if true; then\n  n=2"),
        ("a.sh", "n=$(date"),
        ("a.yaml", "b: [1"),
        ("package.json", '"b": 1,'),
        ("tsconfig.app.json", '"b": 1\n"c": 2,'),
    ],
)
def test_a_real_error_breaks_the_file(name, new):
    assert codes(name, new) == {"syntax"}


def test_a_file_with_a_known_gap_counts_as_one_that_parsed():
    text = "const a = <p>Tom & Jerry</p>;\nf();\n"
    plan = regraft.plan(block("a.jsx", "f();\n", "f(;\n"), {"a.jsx": text})
    assert [problem.breaks_file for problem in plan.problems] == [True]


@pytest.mark.parametrize(
    ("closing", "expected"),
    [("div", ["Syntax error: `</div>` closes `<main>`."]), ("main", [])],
)
def test_renaming_only_the_opening_tag(closing, expected):
    text = f"const a = (\n  <div>\n    <br />\n  </{closing}>\n);\n"
    plan = regraft.plan(block("a.tsx", "  <div>\n", "  <main>\n"), {"a.tsx": text})
    assert [problem.message for problem in plan.problems] == expected
