"""python -m training.model.collocations: fits flipper._collocations. Run it after training.model."""

import random
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from flipper import Lexicon
from flipper._collocations import FILES, WEIGHT_ONE, patterns
from flipper._lexicon import load_entries
from flipper._vocabulary import load_vocabulary
from training.model import written
from training.model.examples import Example
from training.model.pronoun_examples import borrowed_examples, pronoun_examples, varied
from training.model.text import Text, argument_parser
from training.model.verb_examples import has_examples

_WRITTEN_WEIGHT = 2
# Lighter weights are left out, which keeps the file small.
_LIGHTEST = 0.15


def main() -> None:
    args = argument_parser(__doc__).parse_args()
    entries, text, rng = load_entries(Lexicon()), Text(args), random.Random(0)
    found = (
        pronoun_examples(text.plain, entries)["her"] + borrowed_examples(text.tagged(), entries, rng)["her"]
    )
    from_text = varied(found, 0.08, rng)
    hard = varied(pronoun_examples(written.lines("pronouns", held_out=False), entries)["her"], 0.3, rng)
    _fit(from_text, hard, args.out / FILES["her"])
    hard = has_examples(((line, {}) for line in written.lines("has", held_out=False)), entries)
    _fit(has_examples(text.tagged(), entries), hard, args.out / FILES["has"])


def _fit(from_text: list[Example], hard: list[Example], path: Path) -> None:
    vocabulary = load_vocabulary()
    counter = CountVectorizer(analyzer=lambda example: patterns(example.window, vocabulary), min_df=2)
    model = LogisticRegression(
        C=2, solver="liblinear", dual=True, fit_intercept=False, max_iter=300, random_state=0
    )
    model.fit(
        counter.fit_transform(from_text + hard),
        [example.label for example in from_text + hard],
        sample_weight=[1] * len(from_text) + [_WRITTEN_WEIGHT] * len(hard),
    )
    weights = zip(counter.get_feature_names_out(), model.coef_[0], strict=True)
    rows = [
        f"{pattern}\t{round(WEIGHT_ONE * weight)}\n".encode()
        for pattern, weight in weights
        if abs(weight) >= _LIGHTEST
    ]
    path.write_bytes(b"".join([b"pattern\tweight\n", *sorted(rows)]))
    print(f"{path.name}: {len(rows)} patterns")


if __name__ == "__main__":
    main()
