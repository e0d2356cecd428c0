"""The players: none peeks, fair is stronger than greedy, and users can bring their own."""

import pytest

import patience_fast as pf
from embedding.twins import twin_of
from support import assert_replays, variants

PLAYERS = ("random", "greedy", "fair")
PLUGINS = [twin_of(name) for name in ("double-dot", "patch:runs=false", "klondike", "golf")]
DESCRIBED = [
    pf.game(name)
    for name in ("spider", "pyramid", "tri-peaks", "yukon", "canfield", "forty-thieves", "scorpion")
]


def unseen_count(position):
    return len(position._layout().hidden)


def moves_until_a_card_turns(position, player):
    """All that a player does before it learns anything new."""
    position, unseen, start = position.copy(), unseen_count(position), len(position.history)
    for move in pf.playout(position, player, seed=4, max_moves=25, effort=1).moves:
        position.push(move)
        if unseen_count(position) != unseen:
            break
    return position.history[start:]


def games_with_unseen_cards():
    return [game for game in variants() if game.deal(1).view().unseen] + PLUGINS + DESCRIBED


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("game", games_with_unseen_cards(), ids=str)
def test_reshuffling_the_unseen_cards_never_changes_a_move(game, player):
    reshuffled = 0
    for number in (1, 2):
        position = game.deal(number)
        for index, move in enumerate(pf.playout(position, player, max_moves=64, effort=1).moves):
            if index % 8 == 0:
                sample = position.view().sample(index)
                reshuffled += sample != position
                expected = moves_until_a_card_turns(position, player)
                assert moves_until_a_card_turns(sample, player) == expected, str(position)
            position.push(move)
    assert reshuffled >= 2


def test_that_check_catches_a_player_who_peeks():
    view = pf.Golf().deal(1).view()
    assert len({moves_until_a_card_turns(view.sample(seed), "solver") for seed in range(20)}) > 1


@pytest.mark.parametrize("game", variants(), ids=str)
def test_fair_makes_legal_moves_and_comes_to_an_end(game):
    for number in (1, 2):
        position = game.deal(number)
        result = pf.playout(position, "fair", effort=1)
        assert result.stopped_by is None
        assert pf.verify(position, result.moves).is_won == (result.verdict == 1)


def test_with_nothing_unseen_fair_wins_what_can_be_won():
    position = pf.FreeCell().deal(1)
    assert_replays(position, pf.playout(position, "fair").moves)


@pytest.mark.parametrize(
    ("name", "deals"),
    [
        *(
            ("double-dot", 600),
            ("patch:runs=false", 150),
            ("klondike", 60),
            ("golf:wrap=true", 150),
        ),
        *(("yukon", 80), ("canfield", 80), ("spider-1-suit", 40)),
    ],
)
def test_fair_beats_greedy(name, deals):
    fair, greedy = (
        pf.simulate(name, range(deals), player, effort=1).won for player in ("fair", "greedy")
    )
    assert fair > greedy + 5


@pytest.mark.parametrize("name", ["double-dot", "klondike:draw=1"])
def test_greedy_has_a_default_policy_in_a_plugin(name):
    greedy, random = (pf.simulate(twin_of(name), range(200), kind) for kind in ("greedy", "random"))
    assert greedy.won > random.won + 40
    assert greedy.lengths.max() < 1000


def test_fair_beats_greedy_in_a_plugin():
    game = twin_of("golf:wrap=true")
    fair, greedy = (pf.simulate(game, range(60), kind).won for kind in ("fair", "greedy"))
    assert fair > greedy + 10


def test_a_run_repeats_whatever_the_threads():
    runs = [pf.simulate("patch", range(6), "fair", threads) for threads in (1, 3)]
    assert runs[0] == runs[1]
    assert runs[0].nodes[5] == pf.playout(pf.Patch().deal(5), "fair").nodes


def test_effort_sets_the_work():
    position = pf.Golf().deal(1)
    low, high = (pf.playout(position, "fair", effort=effort).nodes for effort in (2, 40))
    assert high > 5 * low
    with pytest.raises(pf.OutOfRangeError, match="effort"):
        pf.playout(position, "fair", effort=0)


def test_fair_stops_at_max_moves():
    result = pf.playout(pf.Patch().deal(1), "fair", max_moves=5)
    assert (len(result.moves), result.stopped_by) == (5, "moves")


def first_move(view, moves):
    assert isinstance(view, pf.View)
    assert moves == view.legal_moves()
    return moves[0]


def test_an_own_player_plays_a_game():
    position = pf.Patch().deal(2)
    result = pf.playout(position, first_move)
    assert_replays(position, result.moves)
    assert pf.playout(position, lambda view, moves: str(moves[0])) == result
    assert pf.playout(position, lambda view, moves: None).moves == ()
    assert pf.playout(position, first_move, max_moves=3).stopped_by == "moves"


def test_an_own_player_plays_a_run_and_its_mistake_names_the_deal():
    run = pf.simulate("patch", range(1, 5), first_move)
    games = [pf.playout(pf.Patch().deal(number), first_move) for number in range(1, 5)]
    assert list(run.lengths) == [len(game.moves) for game in games]
    with pytest.raises(pf.IllegalMoveError, match=r"deal 7, move 1: .* KS-F is illegal"):
        pf.simulate("patch", [7], lambda view, moves: "KS-F")


@pytest.mark.parametrize("game", games_with_unseen_cards(), ids=str)
def test_fair_takes_over_from_random_play(game):
    """Such positions have half-turned stocks and broken runs, which its own play never leaves."""
    for number in range(1, 5):
        position = game.deal(number)
        for move in pf.playout(position, max_moves=7 * number).moves:
            position.push(move)
        result = pf.playout(position, "fair", effort=1)
        assert result.stopped_by is None
        assert pf.verify(position, result.moves).is_won == (result.verdict is pf.Verdict.WON)


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        ("KS-F", pf.IllegalMoveError, "move 1: .* KS-F is illegal"),
        ("nonsense", pf.IllegalMoveError, "move 1: .*'nonsense'"),
        (0, TypeError, "move 1: .* not int"),
    ],
)
def test_a_wrong_answer_names_the_move(answer, error, message):
    with pytest.raises(error, match=message):
        pf.playout(pf.Patch().deal(7), lambda view, moves: answer)
