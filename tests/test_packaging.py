"""What users install, built from a copy of the checkout with this environment's libraries."""

import importlib.metadata
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

import flipper

ROOT = Path(__file__).parents[1]
PACKAGES = {
    "flipper": "flipper",
    "flipper_evaluate": "evaluate/flipper_evaluate",
    "flipper_lexicons": "lexicons",
}
OFFLINE = ("--quiet", "--disable-pip-version-check", "--no-index", "--no-deps", "--no-build-isolation")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What committing the working tree would give: no build products and no ignored files."""
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    # Under a Git hook, variables such as GIT_DIR would turn these commands on the real repository.
    environment = {"PATH": os.environ["PATH"]}
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com")
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Snapshot"]):
        run(*git, *arguments, cwd=copy, env=environment)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built from the sdist, so that a file missing from either shows."""
    folder = tmp_path_factory.mktemp("wheel")
    build = "import sys; from setuptools.build_meta import build_sdist; build_sdist(sys.argv[1])"
    run(sys.executable, "-c", build, folder, cwd=repository)
    (sdist,) = folder.glob("*.tar.gz")
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--no-cache-dir", "--wheel-dir", folder, sdist)
    (built,) = folder.glob("*.whl")
    return built


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(wheel, repository):
    expected = {
        f"{package}/{path.relative_to(repository / source).as_posix()}"
        for package, source in PACKAGES.items()
        for path in (repository / source).rglob("*")
        if path.is_file() and path.relative_to(repository / source) != Path("README.md")
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_wheel_carries_the_version_and_the_licence(wheel):
    with zipfile.ZipFile(wheel) as archive:
        assert f"gender_flipper-{flipper.__version__}.dist-info/licenses/LICENSE" in archive.namelist()


def test_the_wheel_registers_the_spacy_component(wheel):
    (distribution,) = importlib.metadata.distributions(path=[str(wheel)])
    assert distribution.entry_points.select(group="spacy_factories").names == {"flipper"}


@pytest.mark.parametrize(
    ("extra", "library"),
    [
        ("guesser", "gender-guesser"),
        ("nltk", "nltk"),
        ("spacy", "spacy"),
        ("local", "torch"),
        ("serve", "uvicorn"),
        ("corpus", "dask"),
        ("evaluate", "pandas"),
    ],
)
def test_a_back_end_is_required_only_by_its_extra(wheel, extra, library):
    (distribution,) = importlib.metadata.distributions(path=[str(wheel)])
    requirements = [line for line in distribution.requires if line.startswith(library)]
    assert all("extra ==" in line for line in requirements)
    assert any(line.endswith(f'extra == "{extra}"') for line in requirements)


def test_the_model_is_at_most_10_mb(wheel):
    with zipfile.ZipFile(wheel) as archive:
        size = sum(
            member.file_size for member in archive.infolist() if member.filename.startswith("flipper/model/")
        )
    assert 0 < size <= 10_000_000


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_an_install_runs_outside_the_checkout(source, wheel, repository, tmp_path):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    python = home / "bin/python"
    # Python does not read the .pth files of a folder added this way, so the editable install stays unseen.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    requirement = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    run(
        python,
        "-m",
        "pip",
        "install",
        *OFFLINE,
        "--no-cache-dir",
        "--ignore-installed",
        requirement,
        cwd=tmp_path,
    )

    for package in PACKAGES:
        location = run(python, "-c", f"import {package}; print({package}.__file__)", cwd=tmp_path)
        assert Path(location.strip()).is_relative_to(packages)

    sentence = "Mrs. Lee gave her daughter Emma her old bike.\n"
    flipped = run(home / "bin/flipper", "--edits", "record", input=sentence, cwd=tmp_path)
    assert flipped == flipper.flip(sentence) != sentence
    assert run(home / "bin/flipper", "restore", "--edits", "record", input=flipped, cwd=tmp_path) == sentence
