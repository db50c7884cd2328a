"""python -m training.model: rebuilds flipper/model. docs/model.md says where the inputs come from."""

import random
from pathlib import Path

import torch

import flipper._vocabulary
from flipper import Lexicon
from flipper._entries import Entries
from flipper._lexicon import load_entries
from training.model import export, written
from training.model.examples import Example
from training.model.fit import Batch, Model
from training.model.name_examples import Substitutes, silver_names, written_names
from training.model.noun_examples import silver_nouns, written_nouns
from training.model.pronoun_examples import borrowed_examples, pronoun_examples, varied
from training.model.tag_examples import tag_examples
from training.model.text import Text, argument_parser
from training.model.verb_examples import has_examples, parsed_agreement, written_agreement
from training.model.words import Words, gather

Sets = dict[tuple[str, str], list[Example]]
QUESTIONS = ("her", "his", "noun", "name", "agrees", "has")


def build_examples(text: Text, entries: Entries, rng: random.Random) -> Sets:
    substitutes = Substitutes(entries, rng)
    sets: Sets = {
        ("noun", "text"): silver_nouns(text.tagged(), entries, rng),
        ("name", "text"): silver_names(text.tagged(), entries, substitutes),
        ("tags", "text"): tag_examples(text.tagged(), entries, rng),
        ("agrees", "text"): parsed_agreement(
            text.tagged(), entries, text.pipeline, text.cache / "parsed.json"
        ),
        ("has", "text"): has_examples(text.tagged(), entries),
    }
    pronouns = pronoun_examples(text.plain, entries)
    # A possessive stands alone once in sixty times. Thinning the rest shows the network more that do.
    pronouns["his"] = [example for example in pronouns["his"] if not example.label or rng.random() < 0.3]
    for question, borrowed in borrowed_examples(text.tagged(), entries, rng).items():
        sets[question, "text"] = varied(pronouns[question] + borrowed, 0.08, rng)
    for source, held_out in (("written", False), ("held out", True)):
        sets["noun", source] = written_nouns(entries, rng, held_out=held_out)
        sets["agrees", source] = written_agreement(entries, rng, held_out=held_out)
        sets["has", source] = has_examples(
            ((line, {}) for line in written.lines("has", held_out=held_out)), entries
        )
        sets["name", source] = written_names(entries, substitutes, held_out=held_out)
        for question, found in pronoun_examples(
            written.lines("pronouns", held_out=held_out), entries
        ).items():
            sets[question, source] = varied(found, 0 if held_out else 0.3, rng)
    return sets


def save(model: Model, words: Words, sets: dict[tuple[str, str], Batch], folder: Path) -> None:
    with torch.no_grad():
        export.write_vocabulary(folder, words, model.encoder(torch.arange(len(words.keys))))
    for question in QUESTIONS:
        bounds = export.gate_bounds(model, question, sets[question, "text"], sets[question, "written"])
        export.write_network(folder / f"{question}.bin", model.networks[question], bounds)
        held_out = sets[question, "held out"]
        right = ((model.answer(question, held_out)[0] > 0) == held_out.labels).float().mean()
        sizes = ", ".join(f"{len(sets[question, source].labels)} {source}" for source in ("text", "written"))
        print(f"{question}: trained on {sizes}; {right:.1%} of {len(held_out.labels)} held out right")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--steps", type=int, default=24_000)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)  # sums taken in one order give the same weights on every run
    torch.set_flush_denormal(True)

    entries = load_entries(Lexicon())
    text = Text(args)
    words = gather(text.tagged(), args.pipeline, entries)
    # Reading a sentence takes facts of usage from the vocabulary, so the engine is pointed at the new one.
    export.write_vocabulary(args.cache, words, torch.zeros(len(words.keys), 0))
    flipper._vocabulary.MODEL_FOLDER = str(args.cache)
    model = Model(words)
    sets = {
        key: model.encode(found) for key, found in build_examples(text, entries, random.Random(0)).items()
    }
    model.fit(sets, args.steps)
    save(model, words, sets, args.out)


if __name__ == "__main__":
    main()
