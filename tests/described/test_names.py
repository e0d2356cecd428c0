"""Games by name, alias and file; variants; and what stores a game."""

import json
import pickle
import random
import runpy
from dataclasses import replace
from importlib.metadata import EntryPoint
from pathlib import Path
from xml.etree import ElementTree

import pytest

import patience_fast as pf
from outside import run_python
from patience_fast import _plugins
from patience_fast._described import catalogue
from patience_fast._described.game import game_of_rules
from patience_fast._play.saved import read_sitting, write_sitting
from patience_fast._play.sitting import Sitting
from support import HAND_TUNED, run_command, variants

TITLE = '<b>#1</b> | "Caf\u00e9", \u201cx\u201d \ufb01 & 5% [red]=a.toml'
RULES = f"like = 'pyramid'\nname = 'mine'\ntitle = '{TITLE}'\n[stock]\nredeals = 1\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := Path("My Game.toml")).write_text(RULES, "utf-8")
    return file


def table(position):
    """Only one of the two engines may list buried foundation cards, or count no redeals as 0."""
    layout = position._layout()
    return replace(layout, foundations=layout.tops, redeals=layout.redeals or None)


def test_every_catalogue_game_is_rebuilt_by_its_file_and_its_line():
    assert len(catalogue.names()) > 400
    for name in catalogue.names():
        game = pf.DescribedGame(name)
        again = game_of_rules(game.to_toml())
        assert (again, again.title) == (game, game.title)
        assert pf.game(str(again)) == game
        assert game.numbering == "native" or name in HAND_TUNED  # as `games` takes for granted


def test_the_list_of_games_is_up_to_date():
    tool = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "list_games.py"))
    assert tool["PAGE"].read_text() == tool["page"]()


def test_aliases():
    assert set(catalogue.aliases().values()) <= set(pf.games())
    assert not set(catalogue.aliases()) & set(pf.games())
    assert str(pf.game("Tri-Peaks:draw=2")) == "three-peaks:draw=2"
    assert pf.game("one-foundation:wrap=true") == pf.Golf(wrap=True)


def test_a_game_reads_its_own_file_alone_and_a_hand_tuned_one_none(tmp_path):
    program = (
        "import os, sys, patience_fast as pf\n"
        "pf.solve(pf.game('freecell:cells=5').deal(1))\n"
        "print([name for name in sys.modules if 'described' in name or 'toml' in name])\n"
        "opened = []\n"
        "sys.addaudithook(lambda event, args: event == 'open' and opened.append(str(args[0])))\n"
        "pf.game('tri-peaks').deal(1)\n"
        "print([os.path.basename(name) for name in opened if name.endswith('.toml')])"
    )
    assert run_python(tmp_path, "-c", program) == "[]\n['three-peaks.toml']\n"


@pytest.mark.parametrize("tuned", [it for it in variants() if it.name != "patch"], ids=str)
def test_a_description_plays_as_its_hand_tuned_game(tuned):
    described = pf.DescribedGame(str(tuned))
    assert (described.numbering, pf.game(str(described))) == (tuned.numbering, described)
    generator = random.Random(str(tuned))
    for numbering in ("native", "ms", "pysol") * 3:
        number = generator.choice([generator.randint(1, 32_000), generator.randint(1, 10**9)])
        ours, theirs = described.deal(number, numbering), tuned.deal(number, numbering)
        solution = list(pf.solve(theirs, max_nodes=5000).moves or ())
        plan = solution if numbering == "native" else []
        for step in range(len(plan) + 1 if plan else 120):
            assert (table(ours), ours.is_won) == (table(theirs), theirs.is_won)
            moves = ours.legal_moves()
            assert moves == theirs.legal_moves()
            if not moves:
                break
            move = plan[step] if plan else generator.choice([moves[0], *moves])
            ours.push(move)
            theirs.push(move)


def test_a_variant_is_hand_tuned_wherever_it_can_be():
    variant = pf.Klondike(draw=1).replace(build="in suit")
    assert str(variant) == "klondike:build=suit,draw=1"
    assert variant == pf.game("klondike:draw=1", build="suit")
    assert hash(variant) == hash(pf.game("klondike:draw=1,build=down+suit"))
    assert variant.replace(build="alternate", redeals=None) == pf.Klondike(draw=1)
    assert pf.game("freecell:columns=12").replace(columns=10) == pf.FreeCell(columns=10)
    assert pf.game("golf:nothing_on=K,wrap=true").replace(nothing_on="none") == pf.Golf(wrap=True)


def test_variants_deal_and_play_as_they_say():
    twelve = pf.game("freecell:columns=12").deal(1)
    assert [pile[0] for pile in twelve.piles] == list(pf.pack(1, "ms")[:12])
    assert len(pf.game("double-dot:columns=7").deal(1).stock) == 41
    assert pf.game("spider:suits=2")._description == pf.game("spider-2-suits")._description
    board = "Foundations: KS\nStock: 2C\n: QH\n" + ":\n" * 6
    assert "QH-F" in map(str, pf.game("golf").parse(board).legal_moves())
    assert [*map(str, pf.game("golf:nothing_on=K").parse(board).legal_moves())] == ["deal"]


def test_pysolfcs_order_goes_with_the_shape_of_the_deal():
    wanted = pf.Klondike().deal(100_001, "pysol").piles
    assert pf.game("klondike:build=suit,face_down=none").deal(100_001, "pysol").piles == wanted
    narrow = pf.game("klondike:columns=6").deal(100_001, "pysol")
    assert [pile[0] for pile in narrow.piles] == list(pf.pack(100_001, "pysol")[:6])


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("klondike:drw=1", {}, pf.UnknownNameError, "Did you mean 'draw'"),
        ("klondike", {"biuld": "suit"}, pf.UnknownNameError, "Did you mean 'build'"),
        ("patch:columns=7", {}, pf.UnknownNameError, "Choose from: runs"),
        ("tri-peeks", {}, pf.UnknownNameError, "Did you mean 'tri-peaks'"),
        ("klondike:draw=0", {}, pf.OutOfRangeError, "draw must be from 1"),
        ("klondike:draw=three", {}, pf.OutOfRangeError, "draw must be from 1"),
        ("golf:wrap=1", {}, pf.OutOfRangeError, "wrap must be true or false"),
        ("spider:suits=2,suits=1", {}, pf.ParseError, "give each option once"),
        ("klondike", {"draw": "3"}, TypeError, "draw must be"),
        ("spider", {"wrap": 1}, TypeError, "wrap must be"),
        ("absent.toml", {}, pf.PatienceError, "cannot read 'absent.toml'"),
    ],
)
def test_mistakes(name, options, error, message):
    with pytest.raises(error, match=message):
        pf.game(name, **options)


def test_a_plugin_keeps_its_name_and_the_catalogues_game_can_still_be_stored(monkeypatch):
    point = EntryPoint("three-peaks", "absent:Game", _plugins.GROUP)
    monkeypatch.setattr(_plugins, "_entry_points", lambda: (point,))
    with pytest.raises(ImportError, match="absent"):
        pf.game("three-peaks")
    game = pf.game("tri-peaks")
    assert pf.game(str(game)) == pf.DescribedGame("three-peaks") == game


def test_what_stores_a_game_outlives_its_file(file):
    game = pf.game(file)
    deal = game.deal(3)
    pickled, text, saved = pickle.dumps(deal), str(deal), write_sitting(Sitting(deal))
    simulate = ("simulate", file, "--deals", "1-5", "--player", "greedy", "--out", "run.csv")
    assert run_command(*simulate).exit_code == 0
    file.unlink()
    assert b"_described" not in pickled
    assert pf.parse(text.replace("\n", " | ")) == pf.parse(text) == deal
    for stored in (pickle.loads(pickled), pf.load("run.csv"), read_sitting(saved).table):
        assert (stored.game, stored.game.title) == (game, TITLE)


def test_a_position_is_not_read_by_changed_rules(file):
    text = str(pf.game(file).deal(3))
    file.write_text(RULES.replace("= 1", "= 2"), "utf-8")
    with pytest.raises(pf.ParseError, match="the text is a position of 'mine:"):
        pf.game(file).parse(text)
    with pytest.raises(pf.ParseError, match="is a position of 'klondike:build=suit'"):
        pf.Klondike().parse(str(pf.game("klondike:build=suit").deal(1)))


def test_a_title_stays_text_in_a_picture(file):
    picture = ElementTree.fromstring(run_command("deal", file, 1, "--svg").stdout)
    assert not [element for element in picture.iter() if element.tag.endswith("}b")]


def test_a_file_stands_for_a_name(file):
    game = pf.game(file, draw=2)
    text = run_command("deal", f"{file}:draw=2", 3).stdout
    assert pf.parse(text) == game.deal(3)
    assert pf.parse(text.replace(str(game), f"{file}:draw=2")) == game.deal(3)
    assert "which deal of 'mine'?" in run_command("solve", file).stderr
    assert "which deal of 'three-peaks'?" in run_command("solve", "tri-peaks").stderr


@pytest.mark.parametrize("name", ["spider", "golf:wrap=true", "freecell:cells=2"])
def test_rules_prints_a_file_to_start_from(name, file):
    file.write_text(run_command("rules", name, "--toml").stdout)
    assert pf.game(file) == pf.DescribedGame(name)
    assert run_command("rules", file).stdout == run_command("rules", name).stdout


def test_the_patch_has_only_words():
    assert run_command("rules", "patch").stdout.startswith("# The Patch\n")
    refusal = run_command("rules", "patch", "--toml")
    assert (refusal.exit_code, "has no rule file" in refusal.stderr) == (2, True)


def test_games_searches_names_and_aliases():
    assert json.loads(run_command("games", "Tri", "Peaks", "--json").stdout)["games"] == [
        {
            "name": "three-peaks",
            "options": {},
            "numbering": "native",
            "aliases": ["three-peaks-scored", "tri-peaks"],
            "odds": catalogue.odds().get("three-peaks"),
        }
    ]
    assert "wrap=false" in run_command("games", "golf").stdout
    assert "Did you mean 'spider'" in run_command("games", "spidr").stderr
