"""Puts spaCy's small pipeline and NLTK's tagger into the running environment. Neither is on PyPI.

They come from conda-forge if micromamba is on the PATH, which also serves machines that reach only package
registries, and otherwise from their makers. What is already in place is not fetched again.
"""

import json
import pickle
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

PIPELINE = "en_core_web_sm"
TAGGER = "averaged_perceptron_tagger_eng"
SITE_PACKAGES = Path(sysconfig.get_path("purelib"))
NLTK_DATA = Path(sys.prefix, "nltk_data")  # on NLTK's search path


def main():
    micromamba = shutil.which("micromamba")
    for name, is_present, convert, package, download in (
        (PIPELINE, has_pipeline, copy_pipeline, f"spacy-model-{PIPELINE}=3.8", download_pipeline),
        (TAGGER, has_tagger, convert_tagger, "nltk_data=2022.05.27", download_tagger),
    ):
        if is_present():
            continue
        print(f"Fetching {name}", file=sys.stderr)
        if not (micromamba and from_conda_forge(micromamba, package, convert)):
            download()
        if not is_present():
            sys.exit(f"cannot fetch {name}; check the network, or put micromamba on the PATH")


def has_pipeline():
    return any(SITE_PACKAGES.glob(f"{PIPELINE}-*.dist-info"))


def has_tagger():
    return (NLTK_DATA / "taggers" / TAGGER).is_dir()


def download_pipeline():
    subprocess.run([sys.executable, "-m", "spacy", "download", PIPELINE], check=False)


def download_tagger():
    import nltk

    nltk.download(TAGGER, download_dir=str(NLTK_DATA))


def from_conda_forge(micromamba, package, install):
    with tempfile.TemporaryDirectory(dir=sys.prefix) as scratch:
        prefix = Path(scratch, "prefix")
        # Both packages are plain data, and one of them is not published for every platform.
        options = ["--quiet", "--yes", "--no-deps", "--platform", "linux-64", "--channel", "conda-forge"]
        if subprocess.run(
            [micromamba, "create", *options, "--prefix", prefix, package], check=False
        ).returncode:
            return False
        install(prefix)
    return True


def copy_pipeline(prefix):
    # The .dist-info folder sorts last, so an interrupted copy does not count as an install.
    for folder in sorted(prefix.glob(f"{PIPELINE}*")):
        shutil.copytree(folder, SITE_PACKAGES / folder.name, dirs_exist_ok=True)


def convert_tagger(prefix):
    """conda-forge has the same weights as a pickle, which NLTK no longer reads."""
    old = prefix / "lib/nltk_data/taggers/averaged_perceptron_tagger/averaged_perceptron_tagger.pickle"
    weights, tagdict, classes = pickle.loads(old.read_bytes())
    # NLTK refuses data that other users can write, whatever the umask allows.
    staged = prefix / TAGGER
    for folder in (staged, NLTK_DATA, NLTK_DATA / "taggers"):
        folder.mkdir(mode=0o755, exist_ok=True)
    for part, value in {"weights": weights, "tagdict": tagdict, "classes": sorted(classes)}.items():
        file = staged / f"{TAGGER}.{part}.json"
        file.write_text(json.dumps(value), encoding="utf-8")
        file.chmod(0o644)
    staged.rename(NLTK_DATA / "taggers" / TAGGER)


if __name__ == "__main__":
    main()
