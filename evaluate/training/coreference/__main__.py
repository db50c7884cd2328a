"""python -m training.coreference: rebuilds flipper/model/coreference.tsv. See docs/one-person.md."""

import argparse
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

from flipper import Lexicon
from flipper._coreference.ranker import WEIGHTS_FILE, probabilities
from flipper._entries import Entries, load_entries
from flipper._vocabulary import MODEL_FOLDER
from training.coreference import corpora
from training.coreference.examples import Choice, novel_choices, outcomes
from training.coreference.fit import Settings, fit

_FOLDS = 5


def gap_choices(
    questions: Sequence[corpora.Question], entries: Entries, weights: Mapping[str, int]
) -> list[Choice]:
    return [o.choice for question in questions for o in outcomes(question, entries, weights) if o.choice]


def train(
    novels: Sequence[Choice], questions: Sequence[corpora.Question], entries: Entries, settings: Settings
) -> dict[str, int]:
    """A first ranker from the novels resolves GAP's unlabelled pronouns, whose chains the second one sees."""
    first = fit(novels[::3], gap_choices(questions, entries, {}), settings)
    return fit(novels, gap_choices(questions, entries, first), settings)


def is_right(choice: Choice, weights: Mapping[str, int]) -> bool:
    chances = probabilities(choice.rows, weights)
    return choice.right[chances.index(max(chances))]


def cross_validate(
    novels: Sequence[list[Choice]],
    questions: Sequence[corpora.Question],
    entries: Entries,
    settings: Settings,
) -> None:
    """Folds keep each novel and each Wikipedia article whole."""
    on_gap, on_novels = [], []
    for fold in range(_FOLDS):
        held = [q for q in questions if zlib.crc32(q.article.encode()) % _FOLDS == fold]
        rest = [choice for n, choices in enumerate(novels) if n % _FOLDS != fold for choice in choices]
        weights = train(rest, [q for q in questions if q not in held], entries, settings)
        on_gap += [outcome.is_right for question in held for outcome in outcomes(question, entries, weights)]
        on_novels += [
            is_right(c, weights) for choices in novels[fold::_FOLDS] for c in choices if c.is_pronoun
        ]
    print(f"GAP, flipped or left rightly: {mean(on_gap):.1%} of {len(on_gap)}")
    print(f"LitBank, pronouns resolved given gold chains so far: {mean(on_novels):.1%} of {len(on_novels)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.coreference", description=__doc__)
    parser.add_argument("--litbank", type=Path, required=True, help="the folder of .txt and .ann files")
    parser.add_argument("--gap", type=Path, required=True, help="gap-validation.tsv")
    parser.add_argument("--output", type=Path, default=Path(MODEL_FOLDER, WEIGHTS_FILE))
    parser.add_argument("--gap-weight", type=float, default=2.0)
    parser.add_argument("--penalty", type=float, default=20.0)
    parser.add_argument("--novel-penalty", type=float, default=100.0)
    parser.add_argument(
        "--cross-validate", action="store_true", help="print held-out scores and write nothing"
    )
    args = parser.parse_args()
    settings = Settings(args.gap_weight, args.penalty, args.novel_penalty)
    entries = load_entries(Lexicon().release)
    novels = [novel_choices(novel, entries) for novel in corpora.litbank(args.litbank)]
    questions = list(corpora.gap(args.gap))
    if args.cross_validate:
        cross_validate(novels, questions, entries, settings)
        return
    weights = train([choice for choices in novels for choice in choices], questions, entries, settings)
    rows = [f"{name}\t{weight}\n" for name, weight in weights.items()]
    args.output.write_text("feature\tweight\n" + "".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
