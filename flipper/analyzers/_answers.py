"""Takes a batch of questions to the words that they are about, and picks the evidence for each."""

from collections.abc import Callable, Sequence

from flipper._analysis import Question
from flipper.analyzers import _parses, _tags
from flipper.analyzers._plain import Plain, plain
from flipper.analyzers._words import Words


def answers(questions: Sequence[Question], annotate: Callable[[list[str]], list[Words]]) -> list[bool | None]:
    """`annotate` is called once, with each distinct sentence, and not at all for an empty batch."""
    if not questions:
        return []
    plains = {sentence: plain(sentence) for sentence in dict.fromkeys(asked.sentence for asked in questions)}
    texts = list(dict.fromkeys(sentence.text for sentence in plains.values()))
    words = dict(zip(texts, annotate(texts), strict=True))
    return [_answer(asked, plains[asked.sentence], words[plains[asked.sentence].text]) for asked in questions]


def _answer(question: Question, sentence: Plain, words: Words) -> bool | None:
    end = sentence.offsets[question.end]
    i = words.at(sentence.offsets[question.start])
    # The library may have cut the words differently, and the tag of "king-size" says nothing about "king".
    if i is None or words[i].end > end:
        return None
    match question.kind:
        case "determiner":
            return _first(_parses.is_determiner(words, i), _tags.is_determiner(words, i))
        case "person":
            return _first(_tags.is_person(words, i), _parses.is_person(words, i))
        case "first-name" if sentence.has_case:
            return _first(_tags.is_first_name(words, i), _parses.is_first_name(words, i))
        case "agrees" if question.subject is not None:
            subject = words.at(sentence.offsets[question.subject])
            if subject is not None:
                return _first(_tags.agrees(words, i, subject), _parses.agrees(words, i, subject))
        case "has" if words[i + 1].key == "'s":
            return _first(_parses.is_has(words, i + 1), _tags.is_has(words, i + 1))
    return None


def _first(stronger: bool | None, weaker: bool | None) -> bool | None:
    return weaker if stronger is None else stronger
