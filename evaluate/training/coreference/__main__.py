"""python -m training.coreference: rebuilds flipper/model/coreference.tsv. See docs/one-person.md."""

import argparse
import zlib
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from flipper import Lexicon
from flipper._coreference.ranker import FILE, MOST_LEAVES, Ranker
from flipper._entries import Entries
from flipper._lexicon import load_entries
from flipper._vocabulary import MODEL_FOLDER
from training.coreference import corpora
from training.coreference.examples import Choice, as_plain, novel_choices, outcomes
from training.coreference.fit import Settings, fit

_FOLDS = 5


class Data:
    def __init__(self, litbank: Path, gap: Path, entries: Entries) -> None:
        self.entries = entries
        self.novels = [novel_choices(novel, entries) for novel in corpora.litbank(litbank)]
        # A ranker that has seen only novels resolves GAP's unlabelled pronouns, whose chains are evidence.
        first = Ranker(fit(_joined(self.novels), [], Settings(trees=150)))
        self.questions = {
            question: [o.choice for o in outcomes(question, entries, first) if o.choice]
            for question in corpora.gap(gap)
        }
        for choices in self.questions.values():
            choices += [as_plain(choice) for choice in choices[:1]]


def _joined(lists: Sequence[list[Choice]]) -> list[Choice]:
    return [choice for choices in lists for choice in choices]


def _is_right(choice: Choice, ranker: Ranker) -> bool:
    chances = ranker.probabilities(choice.rows)
    return choice.right[chances.index(max(chances))]


def cross_validate(data: Data, settings: Settings) -> None:
    """Folds keep each novel and each Wikipedia article whole."""
    on_gap, on_novels = [], []
    for fold in range(_FOLDS):
        held = {q for q in data.questions if zlib.crc32(q.article.encode()) % _FOLDS == fold}
        novels = [choices for n, choices in enumerate(data.novels) if n % _FOLDS != fold]
        questions = [choices for question, choices in data.questions.items() if question not in held]
        ranker = Ranker(fit(_joined(novels), _joined(questions), settings))
        on_gap += [o.is_right for question in held for o in outcomes(question, data.entries, ranker)]
        on_novels += [_is_right(c, ranker) for c in _joined(data.novels[fold::_FOLDS]) if c.is_pronoun]
    print(f"GAP, flipped or left rightly: {mean(on_gap):.1%} of {len(on_gap)}")
    print(f"LitBank, pronouns resolved given gold chains so far: {mean(on_novels):.1%} of {len(on_novels)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.coreference", description=__doc__)
    parser.add_argument("--litbank", type=Path, required=True, help="the folder of .txt and .ann files")
    parser.add_argument("--gap", type=Path, required=True, help="gap-validation.tsv")
    parser.add_argument("--output", type=Path, default=Path(MODEL_FOLDER, FILE))
    parser.add_argument("--gap-weight", type=float, default=Settings.gap_weight)
    parser.add_argument("--trees", type=int, default=Settings.trees)
    parser.add_argument("--leaves", type=int, default=Settings.leaves, choices=range(2, MOST_LEAVES + 1))
    parser.add_argument(
        "--cross-validate", action="store_true", help="print held-out scores and write nothing"
    )
    args = parser.parse_args()
    settings = Settings(args.gap_weight, args.trees, args.leaves)
    data = Data(args.litbank, args.gap, load_entries(Lexicon()))
    if args.cross_validate:
        cross_validate(data, settings)
    else:
        trees = fit(_joined(data.novels), _joined(list(data.questions.values())), settings)
        args.output.write_text("\n".join(["tree", *trees, ""]), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
