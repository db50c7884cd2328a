"""`--diff`: the changed lines, with the old and the new words side by side."""

from collections.abc import Iterable, Iterator
from contextlib import closing

import click

from flipper import Edit
from flipper.cli._cursor import Cursor
from flipper.cli._passages import Passage, by_place
from flipper.cli._series import Series
from flipper.cli._spool import Spool
from flipper.cli._terminal import printable


def word_diff(_series: Series, name: str, passages: Iterable[Passage], *, colour: bool) -> Iterator[str]:
    for label, run in by_place(name, passages):
        yield from _diff_of(label, run, colour)


def _diff_of(label: str, passages: Iterable[Passage], colour: bool) -> Iterator[str]:
    with closing(_Diff(printable(label), colour)) as diff:
        for passage in passages:
            done = 0
            for edit in passage.edits:
                diff.keep(passage.source[done : edit.start - passage.start])
                yield from diff.change(edit)
                done = edit.end - passage.start
            diff.keep(passage.source[done:])
            yield diff.take()
        if diff.in_changed_line:
            yield "\n"


class _Diff:
    def __init__(self, label: str, colour: bool) -> None:
        self.in_changed_line = False
        self._label = label
        self._colour = colour
        self._cursor = Cursor()
        self._ready: list[str] = []
        # A line is held until its first edit shows that it belongs in the diff, and may be of any length.
        self._held = Spool()

    def keep(self, text: str) -> None:
        lines = self._cursor.advance(text)
        if self.in_changed_line:
            self._ready.append(printable(lines[0]))
        if len(lines) > 1:
            self._ready.append("\n" if self.in_changed_line else "")
            self.in_changed_line = False
            self._held.clear()
        if not self.in_changed_line:
            self._held.add(printable(lines[-1]))

    def change(self, edit: Edit) -> Iterator[str]:
        if not self.in_changed_line:
            self.in_changed_line = True
            self._ready.append(f"{self._label}:{self._cursor.line}: ")
            for held in self._held.drain():
                yield self.take() + held
        self._cursor.advance(edit.old)
        old, new = printable(edit.old), printable(edit.new)
        if self._colour:
            self._ready.append(click.style(old, fg="red", strikethrough=True) + click.style(new, fg="green"))
        else:
            self._ready.append(f"[-{old}-]{{+{new}+}}")

    def take(self) -> str:
        ready = "".join(self._ready)
        self._ready.clear()
        return ready

    def close(self) -> None:
        self._held.close()
