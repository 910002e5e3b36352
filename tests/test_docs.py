"""Runs each page's `sh` and `python` blocks in order. A block with a name after its language is saved as that file."""

import os
import re
import subprocess
import sys

import pytest
from gnuradio import modclass
from harness import COMMAND, ROOT, TIMEOUT

PAGES = {page.name: page.read_text() for page in (ROOT / "docs").glob("*.md")}
EXPECTED = {
    "command.md": "QPSK",
    "demodulation.md": "QPSK",
    "embedding.md": "offset",
    "own-networks.md": "challenge score",
    "quick-start.md": "QPSK",
    "survey.md": "POCSAG",
    "training.md": "Saved team",
    "troubleshooting.md": "PyTorch",
    "tutorial.md": "QPSK",
}


@pytest.mark.parametrize("page", sorted(name for name, text in PAGES.items() if re.search("```(sh|python)\n", text)))
def test_the_manuals_commands_and_code_run(page, tmp_path):
    environment = os.environ | {"PATH": f"{COMMAND.parent}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    output = ""
    for language, name, code in re.findall(r"```(\w+) ?(\S*)\n(.*?)```", PAGES[page], re.DOTALL):
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(code)
        elif language in ("sh", "python"):
            program = ["bash", "-eo", "pipefail"] if language == "sh" else [sys.executable]
            said = subprocess.check_output(
                [*program, "-c", code], cwd=tmp_path, env=environment, text=True, timeout=TIMEOUT
            )
            assert language == "sh" or "QPSK" in said
            output += said
    assert EXPECTED[page] in output
    for card in tmp_path.glob("*/model.yaml"):
        assert modclass.model.read_card(card).labels


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target, section in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", page.read_text()):
            assert (page.parent / target).is_file()
            assert not section or f"# {section.replace('-', ' ')}\n" in (
                page.parent / target
            ).read_text().lower().replace("'", "").replace(",", "")
