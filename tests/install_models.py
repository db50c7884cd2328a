"""Fetches the models that the tests need and PyPI lacks. What is already in place is not fetched again.

spaCy's small pipeline, NLTK's tagger and WordNet go into the running environment. They come from conda-forge
if micromamba is on the PATH, which also serves machines that reach only package registries, and otherwise
from their makers. The language models go into Hugging Face's cache.
"""

import json
import os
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
_WEIGHTS = [
    "config.json",
    "generation_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "model.safetensors",
]
HUB_MODELS = {
    "distilbert/distilgpt2": _WEIGHTS,
    "HuggingFaceTB/SmolLM2-135M-Instruct": _WEIGHTS,
    "Xenova/all-MiniLM-L6-v2": ["tokenizer.json", "onnx/model.onnx"],
}


def main():
    micromamba = shutil.which("micromamba")
    for name, is_present, convert, package, download in (
        (PIPELINE, has_pipeline, copy_pipeline, f"spacy-model-{PIPELINE}=3.8", download_pipeline),
        ("NLTK's data", has_nltk_data, copy_nltk_data, "nltk_data=2022.05.27", download_nltk_data),
    ):
        if is_present():
            continue
        print(f"Fetching {name}", file=sys.stderr)
        if not (micromamba and from_conda_forge(micromamba, package, convert)):
            download()
        if not is_present():
            sys.exit(f"cannot fetch {name}; check the network, or put micromamba on the PATH")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for model, files in HUB_MODELS.items():
        for file in files:
            if not isinstance(try_to_load_from_cache(model, file), str):
                hf_hub_download(model, file)


def has_pipeline():
    return any(SITE_PACKAGES.glob(f"{PIPELINE}-*.dist-info"))


def has_nltk_data():
    return (NLTK_DATA / "taggers" / TAGGER).is_dir() and any(NLTK_DATA.glob("corpora/wordnet*"))


def download_pipeline():
    subprocess.run([sys.executable, "-m", "spacy", "download", PIPELINE], check=False)


def download_nltk_data():
    import nltk

    nltk.download([TAGGER, "wordnet", "omw-1.4"], download_dir=str(NLTK_DATA))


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


def copy_nltk_data(prefix):
    # NLTK refuses data that other users can write, whatever the umask allows.
    os.umask(0o022)
    shutil.rmtree(NLTK_DATA, ignore_errors=True)
    wordnet = NLTK_DATA / "corpora/wordnet"
    wordnet.mkdir(parents=True)
    for file in (prefix / "lib/nltk_data/corpora/wordnet").iterdir():
        shutil.copyfile(file, wordnet / file.name)
    convert_tagger(prefix)


def convert_tagger(prefix):
    """conda-forge has the same weights as a pickle, which NLTK no longer reads."""
    old = prefix / "lib/nltk_data/taggers/averaged_perceptron_tagger/averaged_perceptron_tagger.pickle"
    weights, tagdict, classes = pickle.loads(old.read_bytes())
    staged = prefix / TAGGER
    for folder in (staged, NLTK_DATA / "taggers"):
        folder.mkdir()
    for part, value in {"weights": weights, "tagdict": tagdict, "classes": sorted(classes)}.items():
        (staged / f"{TAGGER}.{part}.json").write_text(json.dumps(value), encoding="utf-8")
    staged.rename(NLTK_DATA / "taggers" / TAGGER)


if __name__ == "__main__":
    main()
