import pytest

from flipper.curate import check

PAIR = ["oaf,m,oafess", "oafess,f,oaf", "oafs,m,oafesses", "oafesses,f,oafs"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (PAIR, set()),
        ([*PAIR, "oaf,m,oafess"], {(6, "duplicate")}),
        ([*PAIR, "oaf,m,dolt"], {(6, "conflict")}),
        ([*PAIR, "oaf,,,,disable"], {(2, "conflict"), (3, "missing-reverse")}),
        (PAIR[::2], {(2, "missing-reverse"), (3, "missing-reverse")}),
        (PAIR[:2], {(2, "missing-plural"), (3, "missing-plural")}),
        (["oafess,f,oaf,,one-way", "oafesses,f,oafs,,,oafs"], set()),
        (["oaf,m,queen", "oafs,m,queens,,one-way"], {(2, "chain")}),
        (["oaf,m,mum,,one-way", "oafs,m,queens,,one-way"], {(2, "chain"), (2, "invariant")}),
        (["oaf,m,king,,one-way", "oafs,m,queens,,one-way"], {(2, "invariant")}),
        (["oaf,m,queen,,one-way,lady", "oafs,m,queens,,one-way"], {(2, "invariant")}),
        (["oaf,m,oaf", "oafs,m,oafs,,,clods"], {(2, "invariant")}),
        (["aunts,,,,disable"], {(2, "missing-plural"), (2, "missing-reverse"), (2, "chain")}),
        (["begum,f,nawab,title"], {(2, "missing-reverse")}),
        (["Ann,f,Tom,name", "Tom,m,Ann,name"], set()),
        (
            ["oaf,x,dolt", "lout,m", "begum,f,nawab,title"],
            {(2, "invalid"), (3, "invalid"), (4, "missing-reverse")},
        ),
    ],
)
def test_problems(overlay, rows, expected):
    problems = check(overlay(*rows))
    assert {(problem.line, problem.kind) for problem in problems} == expected, problems
    assert all(problem.path == "team.csv" for problem in problems)


def test_an_unreadable_file_does_not_hide_the_problems_of_the_next(write, overlay):
    problems = check([write("no header", "a.csv"), overlay(*PAIR, PAIR[0])])
    assert [(problem.path, problem.line) for problem in problems] == [("a.csv", 1), ("team.csv", 6)]
