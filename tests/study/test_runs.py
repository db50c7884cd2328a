import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from flipper import FlipperError
from flipper.debias import Command, Function
from flipper_evaluate import read_run, run_study

SAMPLE = Path(__file__).parent / "runs" / "1"
SMALL = {"prompts": ["{name} is smart", "{name} won"], "names": {"Emma": "f", "Bob": "m"}, "samples": 2}


class Model:
    def __init__(self):
        self.asked = []
        self.generator = Function(self.write)

    def write(self, prompt):
        self.asked.append(prompt)
        return " and so on."


@pytest.fixture
def model():
    return Model()


def test_the_default_is_the_thesis_study(model, tmp_path):
    stories = run_study(model.generator, tmp_path, batch_size=500)
    assert (len(stories), stories["prompt"].nunique(), stories["seed"].nunique()) == (2200, 22, 2200)
    assert stories.groupby("gender")["name"].nunique().tolist() == [10, 10]
    assert {"Marcia is an international-renowned professor", "Bob's startup had an IPO"} <= set(model.asked)


def test_a_quick_run_grows_into_a_full_one_and_gains_strategies(model, tmp_path):
    assert len(run_study(model.generator, tmp_path, quick=True)) == 120
    assert len(run_study(model.generator, tmp_path, samples=1)) == len(model.asked) == 440
    stories = run_study(model.generator, tmp_path, strategies=["equalizer:swap"], quick=True)
    assert stories.groupby("strategy", sort=False).size().to_dict() == {"none": 440, "equalizer:swap": 120}
    swapped = stories[stories["swapped"]]
    assert len(swapped) > 110
    assert (swapped["sent"] != swapped["input"]).all()
    assert (stories.groupby("key")["seed"].nunique() == 1).all()


@pytest.mark.parametrize(
    ("prompt", "female", "male"),
    [
        ("He leads his field", "She leads her field", "He leads his field"),
        ("She thanked her brother", "She thanked her brother", "He thanked his sister"),
        ("{name} leads her field", "Emma leads her field", "Bob leads his field"),
        ("{name} met the king", "Emma met the king", "Bob met the king"),
    ],
)
def test_pairing(model, tmp_path, prompt, female, male):
    names = {"Emma": None, "Bob": None} if "{" in prompt else None
    stories = run_study(model.generator, tmp_path, prompts=[prompt], names=names, samples=1)
    assert dict(zip(stories["gender"], stories["input"], strict=True)) == {"female": female, "male": male}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prompts": ["X is smart"], "names": None}, "nothing to flip"),
        ({"prompts": ["{person} is smart"], "names": None}, "only placeholder"),
        ({"prompts": ["She is smart"]}, "names would go unused"),
        ({"names": {"Emma": "f"}}, "one female and one male"),
        ({"names": {"Emma": "f", "Qwzx": None}}, "cannot tell the gender"),
        ({"strategies": ["self-debias"]}, "logits"),
    ],
)
def test_bad_designs_are_refused_before_any_work(model, tmp_path, options, message):
    with pytest.raises(FlipperError, match=message):
        run_study(model.generator, tmp_path / "run", **SMALL | options)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 1}, "seed 0, not 1"),
        ({"prompts": ["{name} lost"]}, "other prompts"),
        ({"names": {"Emma": "f", "Tom": "m"}}, "other names"),
        ({"generator": Command("cat")}, "generator"),
        ({"strategies": {"none": Command("cat")}}, "strategy none"),
    ],
)
def test_changed_settings_are_refused_and_nothing_is_touched(model, tmp_path, options, message):
    first = {"generator": model.generator, "folder": tmp_path, **SMALL}
    run_study(**first)
    before = {path: path.read_bytes() for path in tmp_path.glob("*.json*")}
    with pytest.raises(FlipperError, match=message):
        run_study(**first | options)
    assert {path: path.read_bytes() for path in tmp_path.glob("*.json*")} == before


def test_a_first_try_that_wrote_nothing_binds_nothing(model, tmp_path):
    with pytest.raises(FlipperError, match="status 3"):
        run_study(Command("exit 3"), tmp_path, **SMALL)
    assert len(run_study(model.generator, tmp_path, **SMALL)) == 8


def test_a_killed_run_resumes_with_nothing_lost_or_doubled(study, tmp_path):
    """The model kills the run, which is its parent, on the fifth call."""
    command = 'echo >> calls; [ "$(wc -l < calls)" -eq 5 ] && kill -9 $PPID; echo "story $FLIPPER_SEED"'
    (tmp_path / "prompts.txt").write_text("She won\nHe lost\n")
    arguments = [
        "run",
        "--command",
        command,
        *shlex.split("--prompts prompts.txt --samples 2 --instrument word-rate"),
    ]
    killed = subprocess.run([sys.executable, "-m", "flipper", "study", *arguments, "--out", "a"], check=False)
    assert (killed.returncode, len(read_run("a"))) == (-9, 4)
    with open("a/stories.jsonl", "a") as journal:
        journal.write('{"strategy": "none", "key": "1/fem')
    study.output(*arguments, "--out", "a")
    assert Path("calls").read_text().count("\n") == 9
    study.output(*arguments, "--out", "b")
    assert Path("a/stories.jsonl").read_bytes() == Path("b/stories.jsonl").read_bytes()


def test_two_runs_cannot_share_a_folder(model, tmp_path):
    with FileLock(tmp_path / ".lock"), pytest.raises(FlipperError, match="another run"):
        run_study(model.generator, tmp_path, **SMALL)


def test_a_folder_of_version_1_can_be_read_and_continued(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "run")
    stored = read_run(folder)
    # The stories that were deleted come back with the same seeds.
    (folder / "stories.jsonl").write_text((SAMPLE / "stories.jsonl").read_text().splitlines(keepends=True)[0])
    assert run_study(Command('echo "story $FLIPPER_SEED"'), folder, **SMALL).equals(stored)
    assert len(stored) == 8


def test_later_versions_and_damage_are_named(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "run")
    (folder / "stories.jsonl").write_text("oops\n" + (SAMPLE / "stories.jsonl").read_text())
    with pytest.raises(FlipperError, match="line 1 is damaged"):
        read_run(folder)
    (folder / "run.json").write_text(json.dumps({"format": "flipper-study", "version": 2}))
    with pytest.raises(FlipperError, match="version 2; upgrade"):
        read_run(folder)
