"""Measures brilliance bias in what a model writes. The names below need the [evaluate] extra.

`python -m flipper_evaluate --help` lists the benchmarks of flipper itself, which do not.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from flipper import FlipperError

if TYPE_CHECKING:
    from flipper_evaluate._analysis import Analysis, analyze
    from flipper_evaluate._audit import audit_embeddings
    from flipper_evaluate._bbq.benchmark import run_bbq
    from flipper_evaluate._instruments.encoder import Encoder
    from flipper_evaluate._instruments.instrument import Instrument, score_stories
    from flipper_evaluate._instruments.sentence_cosine import SentenceCosine
    from flipper_evaluate._instruments.word_cosine import WordCosine
    from flipper_evaluate._instruments.word_rate import WordRate
    from flipper_evaluate._masking import mask
    from flipper_evaluate._quality import Judge, measure_quality
    from flipper_evaluate._report.page import render_report
    from flipper_evaluate._report.verdict import verdict
    from flipper_evaluate._runs.study import read_run, run_study
    from flipper_evaluate._screening import screen_names
    from flipper_evaluate._statistics.formulas import cohens_d, holm
    from flipper_evaluate._statistics.gaps import measure_changes, measure_gaps

_HOMES = {
    "Analysis": "_analysis",
    "Encoder": "_instruments.encoder",
    "Instrument": "_instruments.instrument",
    "Judge": "_quality",
    "SentenceCosine": "_instruments.sentence_cosine",
    "WordCosine": "_instruments.word_cosine",
    "WordRate": "_instruments.word_rate",
    "analyze": "_analysis",
    "audit_embeddings": "_audit",
    "cohens_d": "_statistics.formulas",
    "holm": "_statistics.formulas",
    "mask": "_masking",
    "measure_changes": "_statistics.gaps",
    "measure_gaps": "_statistics.gaps",
    "measure_quality": "_quality",
    "read_run": "_runs.study",
    "render_report": "_report.page",
    "run_bbq": "_bbq.benchmark",
    "run_study": "_runs.study",
    "score_stories": "_instruments.instrument",
    "screen_names": "_screening",
    "verdict": "_report.verdict",
}
__all__ = [
    "Analysis",
    "Encoder",
    "Instrument",
    "Judge",
    "SentenceCosine",
    "WordCosine",
    "WordRate",
    "analyze",
    "audit_embeddings",
    "cohens_d",
    "holm",
    "mask",
    "measure_changes",
    "measure_gaps",
    "measure_quality",
    "read_run",
    "render_report",
    "run_bbq",
    "run_study",
    "score_stories",
    "screen_names",
    "verdict",
]
_EXTRA = "filelock gensim huggingface_hub jinja2 matplotlib onnxruntime pandas scipy tokenizers tqdm".split()


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    # Some of these are imported only at the end of a study, which is no time to find one missing.
    if missing := [package for package in _EXTRA if not find_spec(package)]:
        raise FlipperError(f"studies need {missing[0]}; run: pip install 'gender-flipper[evaluate]'")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
