"""The grades, bands and solutions of `find`."""

import json
from collections import Counter

import numpy as np
import pytest

import patience_fast as pf
from patience_fast._bulk import grading
from patience_fast._values.bands import BANDS
from support import HAND_TUNED, run_command

HARD = "patch:runs=false"


@pytest.fixture(autouse=True)
def small_reference(monkeypatch):
    monkeypatch.setattr(grading, "_WINS_WANTED", 40)


def find(*words):
    return json.loads(run_command("find", "--games", 20, *words, "--json").stdout)


@pytest.mark.parametrize(("game", "grade"), [("golf", 14.7274), ("patch", 3.6686)])
def test_a_grade_is_the_same_on_every_machine(game, grade):
    """A change to the greedy player or to the solver may change these."""
    assert find(game, "-n", 1)["found"][0]["grade"] == grade


@pytest.mark.parametrize("game", [*HAND_TUNED, "pyramid"])
def test_no_option_changes_a_grade_and_solutions_win(game):
    plain = find(game, "-n", 2, "--deals", "1-40", "--max-nodes", "20K")["found"]
    deals = ",".join(each["deal"] for each in reversed(plain))
    options = ("--seed", 5, "--games", 7, "--threads", 1, "--shorten", "--max-nodes", "9M")
    other = find(game, "-n", 2, "--deals", deals, "--solutions", *options)["found"]
    assert len(plain) == 2
    assert [each["grade"] for each in plain] == [each["grade"] for each in reversed(other)]
    assert {each["moves"] for each in plain} == {None}
    for each in other:
        assert len(each["moves"]) == each["length"]
        assert pf.verify(pf.game(game).deal(int(each["deal"])), each["moves"]).is_won


@pytest.mark.parametrize(("game", "ease"), [("black-hole", 0), ("patch", 1)])
def test_grades_tell_apart_deals_of_equal_ease(game, ease):
    grades = [each["grade"] for each in find(game, "-n", 30)["found"] if each["ease"] == ease]
    assert len(grades) > 15
    assert max(Counter(grades).values()) <= 2


def test_bands_split_the_deals_and_predict_the_fair_player():
    answer = find(HARD, "-n", 120, "--difficulty", "any")
    found, tops = answer["found"], answer["band_tops"]
    assert list(tops) == ["easy", "medium", "hard"]
    for each in found:
        assert BANDS.index(each["band"]) == sum(each["grade"] > top for top in tops.values())
    bands = np.array([each["band"] for each in found])
    assert min((bands == band).sum() for band in BANDS) >= 12
    won = pf.simulate(HARD, [int(each["deal"]) for each in found], "fair", effort=1).won_mask
    assert won[bands == "easy"].mean() > won[bands == "expert"].mean() + 0.25
    ends = find(HARD, "-n", 9, "--difficulty", "easy", "--difficulty", "Expert", "--threads", 1)
    assert ends["found"] == [each for each in found if each["band"] in ("easy", "expert")][:9]


def test_limits_and_numberings_do_not_move_the_bands():
    words = (HARD, "-n", 1, "--difficulty", "any")
    other = find(*words, "--max-nodes", 200, "--numbering", "ms", "--deals", "70-99")
    assert other["band_tops"] == find(*words)["band_tops"]


def test_the_text_has_what_the_json_has():
    words = (HARD, "-n", 1, "--difficulty", "hard", "--solutions")
    (found,) = find(*words)["found"]
    heading, row, *moves = run_command("find", *words).stdout.splitlines()
    assert heading.split() == ["deal", "verdict", "length", "ease", "grade", "band"]
    assert row.split()[4:] == [f"{found['grade']:.4f}", "hard"]
    assert " ".join(moves).split() == found["moves"]


@pytest.mark.parametrize("words", [("--difficulty", "easy"), ("--solutions",)])
def test_unwinnable_deals_have_no_band_or_solution(words):
    result = run_command("find", HARD, "--unwinnable", *words)
    assert (result.exit_code, f"{words[0]} is for winnable" in result.stderr) == (2, True)


def test_a_game_with_too_few_wins_has_no_bands(monkeypatch):
    monkeypatch.setattr(grading, "_NODES_FOR_ALL", 500)
    result = run_command("find", HARD, "--difficulty", "easy")
    assert (result.exit_code, "has no difficulty bands" in result.stderr) == (2, True)


def test_an_empty_band_is_refused_and_not_searched_for_ever(monkeypatch):
    monkeypatch.setattr(grading, "grade_of", lambda position, nodes: 1.0)
    result = run_command("find", HARD, "--difficulty", "hard")
    assert (result.exit_code, "has no hard deals" in result.stderr) == (2, True)
