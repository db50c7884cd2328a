"""python -m training.name_checker: writes the name checker's weights, and scores it on unseen texts."""

import argparse
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from flipper._name_checker import FILE, Scores, evidence
from flipper._name_context import context_of
from flipper._vocabulary import MODEL_FOLDER
from training.name_checker import passages
from training.name_checker.examples import contexts, questions
from training.name_checker.regression import Columns

_FOLDS = 4
# The written passages are far richer in hard cases than real text is, so they must not set the base rates.
_WEIGHTS = {"gap": 2, "wikipedia": 1, "novels": 1, "written": 0.1}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--novels", type=Path, required=True, help="LitBank's original/ folder")
    parser.add_argument("--gap", type=Path, required=True, help="GAP's gap-validation.tsv")
    parser.add_argument("--out", type=Path, default=Path(MODEL_FOLDER))
    args = parser.parse_args()
    prose = [*passages.model_written(), *passages.real(args.novels, args.gap)]

    found, is_lone, kinds, folds = zip(*((*row, _fold(p)) for p in prose for row in contexts(p)), strict=True)
    first = Columns(found)
    seen = first.matrix(found), np.array(is_lone), np.array(kinds)

    asked, *labels = zip(*((*row, _fold(p), p.corpus) for p in prose for row in questions(p)), strict=True)
    answers, asked_folds, corpora = map(np.array, labels)
    # The second model must learn how far to trust the first on text that the first has not seen.
    around = first.matrix([context_of(question.sentence, question.run) for question in asked])
    verdicts = np.zeros((len(asked), 2))
    for fold in range(_FOLDS):
        weights = _fit_context(*(part[np.array(folds) != fold] for part in seen))
        verdicts[asked_folds == fold] = around[asked_folds == fold] @ weights.T
    facts = [evidence(question, Scores(*verdict)) for question, verdict in zip(asked, verdicts, strict=True)]
    second = Columns(facts)
    known = second.matrix(facts), answers, corpora

    is_doubted = np.zeros(len(asked), bool)
    for fold in range(_FOLDS):
        weights = _fit_facts(*(part[asked_folds != fold] for part in known))
        is_doubted[asked_folds == fold] = np.exp(known[0][asked_folds == fold] @ weights.T).sum(axis=1) > 1
    for corpus in _WEIGHTS:
        is_other, doubts = answers[corpora == corpus] != "first", is_doubted[corpora == corpus]
        print(
            f"{corpus}: at even odds, holds back {sum(doubts & is_other)} of {sum(is_other)} other names"
            f" and {sum(doubts & ~is_other)} of {sum(~is_other)} first names"
        )
    rows = [*first.rows(_fit_context(*seen)), *second.rows(_fit_facts(*known))]
    (args.out / FILE).write_bytes(
        b"".join([b"feature\tthing\tsurname\n", *sorted(f"{r}\n".encode() for r in rows)])
    )


def _fold(passage: passages.Passage) -> int:
    return zlib.crc32(passage.group.encode()) % _FOLDS


def _fit_context(matrix: Any, is_lone: Any, kinds: Any) -> Any:
    def fit(rows: Any, kind: str, c: float) -> Any:
        model = LogisticRegression(C=c, solver="liblinear", dual=True, fit_intercept=False, random_state=0)
        return model.fit(matrix[rows], kinds[rows] == kind).coef_[0]

    return np.array([fit(slice(None), "thing", 0.15), fit(is_lone & (kinds != "thing"), "surname", 0.08)])


def _fit_facts(matrix: Any, kinds: Any, corpora: Any) -> Any:
    model = LogisticRegression(C=0.3, fit_intercept=False, max_iter=1000)
    first, surname, thing = model.fit(matrix, kinds, sample_weight=[_WEIGHTS[c] for c in corpora]).coef_
    return np.array([thing - first, surname - first])


if __name__ == "__main__":
    main()
