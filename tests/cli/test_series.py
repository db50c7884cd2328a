"""What passes from one input of a run to the next, and what must not."""

import json
import random

import pytest

from flipper import flip


def roll_call(names):
    return "".join(f"Then Dr. {name} Smith said hello.\n" for name in names).encode()


@pytest.mark.parametrize(("to", "changed"), [("opposite", "fm"), ("male", "f")])
def test_10000_names_in_two_files_stay_consistent_and_unmerged(shell, write, table, gender_of, to, changed):
    rows = [row for row in table("names") if row["partner"] and row["word"] == "0" and not row["other"]]
    names = random.Random(0).sample([row["name"] for row in rows], 10_000)
    # A replacement can avoid only the names that stay and have already been seen.
    names.sort(key=lambda name: gender_of(name) in changed)
    first, second = names[:6000], names[:3999:-1]
    write("a.txt", roll_call(first))
    write("b.txt", roll_call(second))
    new = [line.split()[2] for line in shell.output("--to", to, "a.txt", "b.txt").decode().splitlines()]
    pairs = set(zip(first + second, new, strict=True))
    assert len(pairs) == len(set(new)) == 10_000
    due = [(old, new) for old, new in pairs if gender_of(old) in changed]
    assert sum(old != new for old, new in due) > 0.99 * len(due)


@pytest.mark.parametrize("options", [["--to", "male"], ["--keep", "Noah Lee"], ["--only", "Emma"]])
def test_a_replacement_avoids_a_name_that_stayed_in_an_earlier_file(shell, write, options):
    write("a.txt", b"Noah Lee came.\n")
    write("b.txt", b"Emma left.\n")
    assert shell.output(*options, "b.txt") == b"Noah left.\n"
    first, second = shell.run(*options, "a.txt", "b.txt").stdout.split(b"\n", 1)
    assert first == b"Noah Lee came."
    assert second.split()[0] not in (b"Noah", b"Emma")


def test_a_one_way_replacement_holds_in_later_files(shell, write):
    write("a.txt", b"Emma left before Noah came.\n")
    write("b.txt", b"Emma left.\n")
    first, second = shell.output("--to", "male", "a.txt", "b.txt").splitlines()
    assert first.split()[0] == second.split()[0] != b"Noah"


@pytest.mark.parametrize(("arguments", "options"), [([], {}), (["--keep", "bike"], {"keep": ["bike"]})])
def test_titles_and_surnames_never_pass_on(shell, write, arguments, options):
    texts = {"a.txt": "Mrs. Emma Lee met Laura James.\n", "b.txt": "Mr. Lee left. James said that he knew.\n"}
    for name, text in texts.items():
        write(name, text.encode())
    assert shell.output(*arguments, *texts).decode() == "".join(flip(t, **options) for t in texts.values())


def test_a_pin_is_not_reversed_by_an_earlier_file(shell, write):
    write("a.txt", b"Emma left.\n")
    write("b.txt", b"Olga left.\n")
    alone = shell.output("--name", "Emma=Olga", "b.txt")
    assert shell.output("--name", "Emma=Olga", "a.txt", "b.txt") == b"Olga left.\n" + alone


def test_json_lists_only_the_people_of_each_file(shell, write):
    write("a.txt", "Emma met Laura and José.\n".encode())
    write("b.txt", b"Jose met Mrs. Emma Lee and Olga.\n")
    lines = shell.output("--to", "male", "--json", "a.txt", "b.txt").splitlines()
    people = [sorted(person["old_name"] for person in json.loads(line)["people"]) for line in lines]
    assert people == [["Emma", "José", "Laura"], ["Emma", "José", "Olga"]]
