"""Small files that ask for endless work, checked by a process with little memory and time."""

import resource
import subprocess
from itertools import pairwise
from string import ascii_lowercase

from tests.servers import COMMAND

STEPS = list(pairwise(ascii_lowercase))
ALIASES = "a: &a [x]\n" + "".join(f"{b}: &{b} [{f'*{a},' * 9}]\n" for a, b in STEPS)
MERGES = "a: &a {x: y}\n" + "".join(f"{b}: &{b} {{<<: [{f'*{a},' * 9}]}}\n" for a, b in STEPS)
USES = "".join(f"{key}: *z\n" for key in ("title", "draft", "math", "header-includes", "execute"))
MACROS = r"\def\qa{x}" + "".join(rf"\def\q{b}{{\q{a}\q{a}}}" for a, b in STEPS)
CHART = "```chart\nname: big\nk from 0 to 1e12\nbars: k\n```"
REFUSED = {
    "macros.md": f"${MACROS}\\qz$\n\n" * 200,
    "arguments.md": r"$\def\a#1{\a{#1#1}}\a x$",
    "edef.md": r"$\edef\a{xx}" + r"\edef\a{\a\a}" * 60 + r"\a$",
    "columns.md": r"$$\begin{alignat}{999999999}a\end{alignat}$$",
    "powers.md": r"\val{9^9^9^9} \val{factorial(1e9)} \val{choose(1e15, 5e14)}",
    "digits.md": r"\val{1/3 : .999999999}",
    "brackets.md": r"\val{" + "(" * 100_000 + "1" + ")" * 100_000 + "}",
    "chart.md": CHART,
    "blocks.md": "::: callout-note\n" * 10_000,
    "quotes.md": "> " * 100_000,
    "nested.md": "---\na: " + "[" * 4900 + "\n---\n",
    "large.md": "x" * 30_000_000,
}
HARMLESS = {
    "aliases.md": f"---\n{ALIASES}{USES}---\n",
    "merges.md": f"---\n{MERGES}{USES}---\n",
    "_quarto.yml": ALIASES + USES,
    "chunk.md": "```{r}\n"
    + "".join(f"#| {line}\n" for line in f"{ALIASES}echo: *z".split("\n"))
    + "```",
    "dollars.md": "$ " * 10_000,
    "table.md": "|a" * 2000 + "\n" + "|-" * 2000 + "\n" + "|\n" * 2000,
    "draws.md": "::: problem\n```values\nn = randint(1, 1e15)\n```\nQ: How many?\nA: n\n:::",
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1_500_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def test_each_is_refused_by_name_or_does_no_harm(write_course):
    command = [COMMAND, "check", write_course(REFUSED | HARMLESS)]
    run = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)
    assert (run.returncode, "Traceback" in run.stderr) == (1, False), run.stderr
    assert "could not be rendered" not in run.stdout
    assert {line.partition(":")[0] for line in run.stdout.splitlines()} >= set(REFUSED)
