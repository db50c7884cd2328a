"""What the resolver knows of one mention of a person, and of the person."""

from collections import deque
from dataclasses import dataclass, field

from flipper._coreference.person_names import PersonName
from flipper._sentence import Sentence
from flipper._spelling import split_clitics

NAME, NOUN, PRONOUN, SPEAKER, HEARER = "name", "noun", "pronoun", "I", "you"
_MOST_MENTIONS = 12


@dataclass(slots=True, eq=False)
class Mention:
    kind: str
    first: int
    """The first token of the whole phrase: "my" in "my sister Emma"."""
    start: int
    last: int
    """The mention's own words run from `start` to here."""
    gender: str
    word: str = ""
    """The key of a noun or pronoun."""
    form: str = ""
    """A pronoun's case, a noun's determiner, or the evidence that a name is a person's."""
    noun_kind: str = ""
    name: PersonName | None = None
    is_possessive: bool = False
    owner: "Mention | None" = None
    """The "her" of "her brother"."""
    describes: "Mention | None" = None
    """Whom a noun is said of: Emma in "Emma, my sister" and in "Emma is an actress"."""
    referent: "Referent | None" = None

    # Its place in the sentence.
    role: str = ""
    level: str = ""
    """Whether its clause is the "main" one, "fronted" before that, "subordinate" or "joined" to it."""
    link: str = ""
    """The word before the phrase if that is a function word, or else its class."""
    after: str = ""
    """The next word."""
    verb: str = ""
    """The last verb before it, or a subject's own."""
    subject: "Mention | None" = None
    controller: "Mention | None" = None
    """The understood subject: Ann in "Emma asked Ann to help her"."""
    is_listed: bool = False
    in_brackets: bool = False
    reports: bool = False
    """Whether it is the subject of a verb of saying."""
    speaks: bool = False
    """Whether it utters the quotation or chat line beside it."""

    # Its place in the document.
    sentence: int = 0
    paragraph: int = 0
    position: int = 0
    quotation: int = 0
    """The number of the quotation that it is in, or 0."""

    def text(self, sentence: Sentence) -> str:
        """For a note: a name with its title, or a noun with its whole phrase."""
        first = self.first if self.kind == NOUN else self.start
        text = "".join(sentence.parts[2 * first + 1 : 2 * self.last + 2])
        return split_clitics(" ".join(text.split())[:80])[0]


@dataclass(slots=True, eq=False)
class Referent:
    label: str
    """How a note speaks of this person."""
    gender: str = "u"
    """As a name, title or noun tells it."""
    leaning: str = "u"
    """The gender of a name that may also be a surname: Scott."""
    called: str = ""
    """The gender of the pronouns taken to mean this person."""
    doubt: float = 1.0
    """The chance that all of those were taken so wrongly."""
    name: PersonName | None = None
    evidence: str = ""
    """The form of the mention that brought this person in."""
    is_chosen: bool = False
    is_named_in_full: bool = False
    is_namesake: bool = False
    """Whether this is somebody else with the surname by which an earlier person goes."""
    count: int = 0
    nouns: deque[tuple[object, str]] = field(default_factory=lambda: deque(maxlen=4))
    """Recent descriptions, each with its owner: ("my", "sister")."""
    mentions: list[Mention] = field(default_factory=list)
    """The latest few, in order."""

    def add(self, mention: Mention, chance: float) -> None:
        mention.referent = self
        self.count += 1
        self.mentions.append(mention)
        self.mentions.sort(key=lambda m: m.position)
        del self.mentions[:-_MOST_MENTIONS]
        if mention.kind == PRONOUN:
            if self.called == mention.gender:
                self.doubt *= 1 - chance
            elif 1 - chance <= self.doubt:
                self.called, self.doubt = mention.gender, 1 - chance
        elif self.gender == "u":
            self.gender = mention.gender
