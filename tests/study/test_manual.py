import doctest
import re
import shlex
import subprocess
from pathlib import Path

import flipper_evaluate
from flipper.cli.study import command

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "study.md").read_text(encoding="utf-8")


def test_python_examples():
    failed, attempted = doctest.testfile(str(DOCS / "study.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_shell_session(study):
    making, analyzing, shown = re.search(
        r"```console\n\$ (.*?)\n\$ flipper study (.*?)\n(.*?)```", MANUAL, re.DOTALL
    ).groups()
    subprocess.run(making, shell=True, check=True)
    assert study.output(*shlex.split(analyzing)).split() == shown.split()


def test_the_commands_that_need_large_models_have_real_options():
    pages = (MANUAL + (DOCS / "results.md").read_text(encoding="utf-8")).replace("\\\n", "")
    examples = re.findall(r"^ +flipper study (\w+) (.*)", pages, re.MULTILINE)
    assert len(examples) > 5
    for verb, arguments in examples:
        known = {flag for option in command.commands[verb].params for flag in option.opts}
        assert set(re.findall(r"--[\w-]+", arguments)) <= known


def test_every_public_name_exists_and_is_in_the_manual():
    for name in flipper_evaluate.__all__:
        assert getattr(flipper_evaluate, name).__name__ == name
        assert re.search(rf"[`(=]{name}[`(]", MANUAL), name
