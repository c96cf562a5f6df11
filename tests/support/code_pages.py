#!/usr/bin/env python3
"""Rewrites the list of codes in docs/diagnostics.md from what `phobos help` says of each."""
import re
import subprocess
import textwrap

from harness import PHOBOS, ROOT

PAGE = ROOT / "docs" / "diagnostics.md"
MARKER = "<!-- What follows is written by tests/support/code_pages.py from asm/diagnostics/*.def. -->\n"
HEADINGS = {"cannot-read": "Codes from assembling", "misaligned": "Codes from running",
            "uninit-register": "Codes from `--check`"}


def ask(topic):
    return subprocess.run([PHOBOS, "help", topic], capture_output=True, check=True, encoding="utf-8").stdout


def codes():
    """Yields each code's name, explanation and example."""
    for name in re.findall(r"^([a-z][a-z-]+) ", ask("codes"), re.M):
        explanation, _, example = ask(name).partition("\n")[2].partition("\nThis program has the mistake:\n\n")
        yield name, " ".join(explanation.split()), re.sub(r"(?m)^    ", "", example)


def page():
    """The page as it should be."""
    text = PAGE.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER
    for name, explanation, example in codes():
        if name in HEADINGS:
            text += f"\n## {HEADINGS[name]}\n"
        marked = re.sub(r"\$\w+|(?<![\w.])\.[a-z_]+\b|[*<>]", r"`\g<0>`", explanation)
        text += f"\n### {name}\n\n{textwrap.fill(marked, 100, break_on_hyphens=False)}\n\n```asm\n{example}```\n"
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
