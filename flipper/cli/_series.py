"""The inputs of one run: each a document of its own, except that a first name keeps its replacement."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from flipper import Edit, Flipper, Note, Person, Stream


class Series:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self.flipper = Flipper(**options)
        self.carried: dict[Person, None] = {}
        """The first names that the next input will be given."""
        self._pinned = {old.lower() for old in options["name_map"]}
        self._seeks_people = bool(options["only"])
        self.carries_names = _replacements_depend_on_the_text(options)
        self._finished: Stream | None = None

    def begin(self, warn: Callable[[str], object]) -> None:
        """Turn to the next input."""
        self._warn, self._finished = warn, None

    @property
    def people(self) -> tuple[Person, ...]:
        """Those of this input once it has been read to its end, after the carried ones."""
        return self._finished.people if self._finished else ()

    def flip(
        self,
        chunks: Iterable[str],
        on_edit: Callable[[Edit], object] | None = None,
        on_note: Callable[[Note], object] | None = None,
    ) -> Iterator[tuple[str, str]]:
        """Each chunk of the source, with the flipped text that it completes."""

        def noted(note: Note) -> None:
            if note.rule == "not-found":
                self._warn(note.message)
            if on_note:
                on_note(note)

        # Finding notes takes time, so they are asked for only when one could be shown.
        listener = noted if self._seeks_people else on_note
        stream = self.flipper.stream(people=self.carried, on_edit=on_edit, on_note=listener)
        for chunk in chunks:
            yield chunk, stream.feed(chunk)
        rest = stream.close()
        self._finished = stream
        if self.carries_names:
            self._carry()
        yield "", rest

    def _carry(self) -> None:
        """Titles and surnames are left behind. With them, one input's Mrs. Lee would make the next one's
        Mr. Lee a Mrs., and its Laura James would make the next one's James a surname."""
        for person in self.people:
            if person.old_name and person.old_name.lower() not in self._pinned:
                self.carried[Person(person.gender, person.old_name, person.new_name)] = None


def _replacements_depend_on_the_text(options: Mapping[str, Any]) -> bool:
    """In a plain swap the table pairs the names, and each input gets exactly what it would get alone."""
    renames = options["to"] != "neutral" if options["names"] is None else options["names"]
    departures = (options[option] for option in ("only", "keep", "name_map", "name_sources"))
    return bool(renames) and (options["to"] != "opposite" or any(departures))
