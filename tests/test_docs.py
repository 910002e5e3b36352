import os
import re
import subprocess
import sys

from gnuradio.modclass.training.recipe import read_recipe
from harness import COMMAND, ROOT


def blocks_of(language, *pages):
    return [
        code
        for page in pages
        for code in re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    ]


def test_the_manuals_commands_and_code_run(tmp_path):
    environment = os.environ | {"PATH": f"{COMMAND.parent}:{os.environ['PATH']}"}
    scripts = "".join(blocks_of("sh", "command.md", "training.md"))
    assert "QPSK" in subprocess.check_output(["bash", "-ec", scripts], cwd=tmp_path, env=environment, text=True)
    programs = blocks_of("python", "embedding.md")
    assert len(programs) == 3
    for program in programs:
        assert "QPSK" in subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)


def test_the_manuals_recipe_is_valid(tmp_path):
    (tmp_path / "recipe.yaml").write_text(*blocks_of("yaml", "training.md"))
    assert read_recipe(str(tmp_path / "recipe.yaml")).data.sources[1].detect
