"""The training text, plain and tagged, and the arguments that say where it is."""

import argparse
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import nltk

from flipper._vocabulary import MODEL_FOLDER
from training.model import corpora, teacher


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--novels", type=Path, required=True, help="LitBank's original/ folder")
    parser.add_argument("--gap", type=Path, required=True, help="GAP's gap-validation.tsv")
    parser.add_argument("--nltk-data", type=Path, required=True, help="an nltk_data folder")
    parser.add_argument("--pipeline", type=Path, required=True, help="en_core_web_lg, by name or path")
    parser.add_argument("--cache", type=Path, required=True, help="a folder for the tagged text")
    parser.add_argument("--out", type=Path, default=Path(MODEL_FOLDER))
    return parser


class Text:
    def __init__(self, args: argparse.Namespace) -> None:
        args.cache.mkdir(parents=True, exist_ok=True)
        nltk.data.path.insert(0, str(args.nltk_data))
        data = args.nltk_data / "corpora"
        novels = list(corpora.novels(args.novels))
        modern = {
            "gap": corpora.gap(args.gap),
            "masc": corpora.masc(data),
            "framenet": corpora.framenet(data),
        }
        self._to_tag = {name: list(sentences) for name, sentences in modern.items()}
        self.plain = [
            *novels,
            *chain(*self._to_tag.values()),
            *corpora.speeches(data),
            *corpora.wordnet_examples(data),
        ]
        self._to_tag["novels"] = novels[::8]
        self.pipeline: Path = args.pipeline
        self.cache: Path = args.cache

    def tagged(self) -> Iterator[teacher.Tagged]:
        for name, sentences in self._to_tag.items():
            yield from teacher.tag(sentences, self.pipeline, self.cache / f"{name}.jsonl")
