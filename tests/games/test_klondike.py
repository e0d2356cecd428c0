import itertools
import random
import re
import statistics

import pytest

import patience_fast as pf
from support import assert_pruning_is_sound, assert_replays, position_text, search

on_both_engines = pytest.mark.parametrize("engine", [pf, pf.reference], ids=["core", "reference"])
RANKS = "A23456789TJQK"

ENDING = (
    "Foundations: C-9 D-9 H-8 S-9 | Stock: TD JD QD KD TH | Waste: 9H "
    "| : <KS> <QS> JH TS | : QC | : <JC> KH | : KC QH JS | : TC | : | :"
)


def typed(text, game="klondike", engine=pf):
    return engine.game(game).parse(position_text(text))


def spelled(items):
    return " ".join(map(str, items))


def play(position, moves):
    for move in moves.split():
        position.push(move)
    return position


@on_both_engines
def test_the_pack_is_dealt_row_by_row(engine):
    pack = [rank + suit for suit in "CDHS" for rank in RANKS]
    assert str(engine.game("klondike").from_pack(pack)).splitlines() == [
        "Game: klondike",
        "Foundations: C-0 D-0 H-0 S-0",
        f"Stock: {spelled(pack[28:])}",
        "Waste:",
        ": AC",
        ": <2C> 8C",
        ": <3C> <9C> AD",
        ": <4C> <TC> <2D> 6D",
        ": <5C> <JC> <3D> <7D> TD",
        ": <6C> <QC> <4D> <8D> <JD> KD",
        ": <7C> <KC> <5D> <9D> <QD> <AH> 2H",
    ]


@on_both_engines
def test_pysol_numbers_give_the_layout_that_pysol_cards_prints(engine):
    assert engine.game("klondike").deal(100000, "pysol") == typed(
        "Stock: 6H 2S AD KC QC AH 9C 7S KH JC TC 8D 3S 9D 7D KS AS 6C QH KD 3H 3C 3D AC "
        "| : JH | : <4S> 7C | : <TH> <6S> 8S | : <6D> <2H> <QD> 7H | : <9H> <5S> <9S> <8H> 8C "
        "| : <2D> <4H> <JS> <JD> <QS> 4C | : <5C> <TD> <4D> <TS> <5H> <2C> 5D"
    )


@on_both_engines
def test_legal_moves_include_the_pointless_ones(engine):
    forward = "9H-F TC-F TS-F {}9H-TC 9H-TS JH-QC QC-KH KC-6 KC-7 KH-6 KH-7 deal"
    assert spelled(typed(ENDING, engine=engine).legal_moves()) == forward.format("9D-TC 9D-TS ")
    no_return = typed(ENDING, "klondike:worry_back=false", engine)
    assert spelled(no_return.legal_moves()) == forward.format("")


@on_both_engines
def test_an_uncovered_card_turns_up_and_joins_no_run_beneath(engine):
    position = play(typed(ENDING, engine=engine), "JH-QC")
    assert ": <KS> QS\n: QC JH TS\n" in str(position)


@on_both_engines
def test_only_the_run_at_the_end_of_a_typed_pile_moves(engine):
    text = "Foundations: C-J D-J H-T S-J | : KS QH KH | : QD KC JH | : QS | : QC KD | : | : | :"
    position = typed(text, "klondike:worry_back=false", engine)
    assert {str(move.card) for move in position.legal_moves()} == {"JH", "QS", "KD", "KH"}
    assert "KS-6" in spelled(play(position, "KH-5").legal_moves())


@on_both_engines
def test_dealing_turns_cards_one_by_one_and_then_the_waste_over(engine):
    position = typed(f"Redeals: 1 | {ENDING}", "klondike:redeals=2", engine)
    assert spelled(play(position, "deal").waste) == "9H TD JD QD"
    assert spelled(play(position, "deal").waste) == "9H TD JD QD KD TH"
    assert "Redeals: 1\n:" in str(position)
    play(position, "deal")
    assert "Waste:\nRedeals: 0\nSeen: 9H TD JD QD KD TH\n" in str(position)
    assert "Seen: QD KD TH\n" in str(play(position, "deal"))
    assert "deal" not in spelled(play(position, "deal").legal_moves())


@on_both_engines
def test_an_empty_waste_is_not_turned_over(engine):
    position = typed("Foundations: C-K D-K H-K S-Q | : KS | : | : | : | : | : | :", engine=engine)
    assert "deal" not in spelled(position.legal_moves())


def test_the_key_tells_what_has_been_seen_and_the_redeals_left():
    texts = (f"Redeals: {left} | Seen: {seen} | {ENDING}" for left in (0, 1) for seen in ("", "JD"))
    assert len({typed(text, "klondike:redeals=1").key for text in texts}) == 4


@pytest.mark.parametrize(
    ("game", "text", "complaint"),
    [
        ("klondike", ENDING.replace(": QC", ": <QC>"), "pile 2 ends in <QC>"),
        ("klondike", ENDING.replace("<KS>", "KS"), "pile 1 has <QS> on KS"),
        ("klondike", f"Redeals: 2 | {ENDING}", "play 'klondike:redeals=2'"),
        ("klondike:redeals=2", ENDING, "as in 'Redeals: 2'"),
        ("klondike:redeals=2", f"Redeals: 3 | {ENDING}", "allows 2 at most"),
        (
            "klondike",
            f"Foundations: C-K D-K | Waste: {spelled(r + s for r in RANKS for s in 'HS')}"
            + " | :" * 7,
            "have 26 cards",
        ),
    ],
)
def test_impossible_positions_are_refused(game, text, complaint):
    with pytest.raises(pf.InvalidPositionError, match=complaint):
        typed(text, game)


def test_every_card_may_be_in_one_pile():
    cards = [rank + suit for rank in RANKS[::-1] for suit in "CDHS"]
    position = typed(f": {spelled(f'<{card}>' for card in cards[:-1])} AS" + " | :" * 6)
    assert_replays(position, pf.solve(position).moves)


def typed_position(game, generator, in_play):
    """A few cards in deep piles, some of them face up in any order, and a few in the talon."""
    heights = dict.fromkeys("CDHS", 13)
    for suit in generator.choices("CDHS", [generator.random() + 0.3 for _ in range(4)], k=in_play):
        heights[suit] = max(heights[suit] - 1, 0)
    cards = [rank + suit for suit in heights for rank in RANKS[heights[suit] :]]
    # Low cards tend to be buried, or nearly every position would be won.
    cards.sort(key=lambda card: RANKS.index(card[0]) + generator.random() * 9)
    talon = [cards.pop(generator.randrange(len(cards))) for _ in range(generator.randrange(8))]
    piles = [[] for _ in range(7)]
    for index, card in enumerate(cards):
        piles[index if index < 7 else generator.randrange(3)].append(card)
    turned = generator.randint(0, len(talon))
    lines = [
        "Foundations: " + spelled(f"{suit}-{('0' + RANKS)[top]}" for suit, top in heights.items()),
        f"Waste: {spelled(talon[:turned])}",
        f"Stock: {spelled(talon[turned:])}",
        "" if game.redeals is None else f"Redeals: {game.redeals}",
    ]
    for pile in piles:
        hidden = len(pile) - generator.choice((1, 1, 1, 2, 3))
        lines.append(": " + spelled(f"<{c}>" if at < hidden else c for at, c in enumerate(pile)))
    return game.parse("\n".join(lines))


def played_position(game, number):
    """Part of the way through a greedy game."""
    position = game.deal(number)
    moves = pf.playout(position, "greedy").moves
    for move in moves[: random.Random(number).randint(len(moves) // 2, len(moves))]:
        position.push(move)
    return position


OPTION_SETS = [
    pf.Klondike(draw=draw, redeals=redeals, worry_back=worry_back)
    for (draw, redeals), worry_back in itertools.product(
        [(3, None), (1, None), (5, None), (3, 1), (2, 0), (1, 1)], [True, False]
    )
]


@pytest.mark.parametrize("game", OPTION_SETS, ids=str)
def test_pruning_agrees_with_the_unpruned_search(game):
    generator = random.Random(str(game))
    endings = (typed_position(game, generator, generator.randint(14, 28)) for _ in range(3000))
    # Few are lost, so more are picked by the solver's verdict. The unpruned search still judges.
    called_lost = (ending for ending in endings if pf.solve(ending).verdict is pf.Verdict.LOST)
    sample = [*itertools.islice(endings, 40), *itertools.islice(called_lost, 40)]
    won, lost = assert_pruning_is_sound(sample, max_nodes=8_000)
    assert won >= 10
    assert lost >= 10
    games = [played_position(game, number) for number in range(25)]
    assert sum(assert_pruning_is_sound(games, max_nodes=8_000)) >= 5


@pytest.mark.parametrize("game", OPTION_SETS, ids=str)
def test_pruning_keeps_the_verdicts_of_whole_deals(game):
    """These are beyond the unpruned search, so the solver without its rules stands in."""
    verdicts = []
    for position in map(game.deal, range(1, 21)):
        plain = search(position, pruning=(), max_nodes=50_000).verdict
        if plain is not pf.Verdict.UNKNOWN:
            verdicts.append(plain)
            assert pf.solve(position).verdict is plain
            assert search(position).verdict is plain
    assert len(verdicts) >= 5


@pytest.mark.parametrize("game", OPTION_SETS, ids=str)
def test_sleep_sets_spare_nodes_and_keep_the_verdicts_of_whole_deals(game):
    others = [name for name in game._pruning_rules if name not in ("relaxations", "sleep-sets")]
    awake_nodes = asleep_nodes = 0
    for position in map(game.deal, range(1, 81)):
        awake = search(position, pruning=others, max_nodes=5_000)
        if awake.verdict is not pf.Verdict.UNKNOWN:
            asleep = search(position, pruning=[*others, "sleep-sets"])
            assert asleep.verdict is awake.verdict, position
            if awake.verdict is pf.Verdict.LOST:
                awake_nodes, asleep_nodes = awake_nodes + awake.nodes, asleep_nodes + asleep.nodes
    assert asleep_nodes < awake_nodes


@pytest.mark.parametrize("game", OPTION_SETS, ids=str)
def test_solutions_are_short_and_repeat_no_position(game):
    card_moves = []
    for position in map(game.deal, range(1, 31)):
        result = pf.solve(position, max_nodes=20_000)
        keys = {position.key}
        for move in result.moves:
            position.push(move)
            keys.add(position.key)
        assert len(keys) == len(result.moves) + 1
        assert position.is_won == (result.verdict is pf.Verdict.WON)
        if position.is_won:
            card_moves.append(sum(move.card is not None for move in result.moves))
    # Any win from a deal takes 52, and most cards must rest in a column first.
    assert statistics.mean(card_moves) < 100


TRAPS = {
    "a card is safe once the other colour is out to within two ranks": (
        "Foundations: C-T D-4 H-9 S-Q | Stock: KC KD JC 7D 6D 5D "
        "| : <8D> <QD> TD | : 9D | : <QH> <KH> JD | : JH | : QC | : TH | : KS"
    ),
    "the talon's last card can always be taken": (
        "Foundations: C-8 D-2 H-7 S-3 | Stock: TC 9C JC KC 4D | Waste: TS "
        "| : <6D> <8H> <TD> <6S> <8S> <JH> <KH> QC | : <5D> <9S> <TH> JS QH QD "
        "| : <4S> <8D> <7S> <9H> <QS> <JD> <KS> KD | : 7D | : 9D | : 5S | : 3D"
    ),
    "a king that is out needs no column": (
        "Foundations: C-K D-7 H-T S-5 | : <9D> 8D 9S QS | : <TD> <JH> <KH> <KD> QH "
        "| : <6S> <JD> <KS> QD | : 7S | : TS | : 8S | : JS"
    ),
}


@pytest.mark.parametrize("rule", TRAPS)
def test_positions_that_a_tempting_rule_would_lose_are_won(rule):
    position = typed(TRAPS[rule])
    for result in (pf.solve(position), search(position), search(position, own_search=False)):
        assert_replays(position, result.moves)


def with_unseen_cards_shuffled(position, generator):
    text = str(position)
    seen = next((line for line in text.splitlines() if line.startswith("Seen:")), "")
    unseen = [word[1:3] for word in text.split() if word[0] == "<"]
    unseen += [str(card) for card in position.stock if str(card) not in seen]
    swaps = dict(zip(unseen, generator.sample(unseen, len(unseen)), strict=True))
    return pf.parse(re.sub(r"\b\w\w\b", lambda card: swaps.get(card[0], card[0]), text))


@pytest.mark.parametrize("game", ["klondike", "klondike:draw=1,redeals=1"])
def test_greedy_and_candidate_moves_do_not_peek(game):
    generator = random.Random(1)
    for position in map(pf.game(game).deal, range(1, 7)):
        for move in pf.playout(position, "greedy").moves:
            twin = with_unseen_cards_shuffled(position, generator)
            assert pf.playout(twin, "greedy", max_moves=1).moves == (move,)
            assert twin.candidate_moves() == position.candidate_moves()
            position.push(move)
        assert pf.playout(with_unseen_cards_shuffled(position, generator), "greedy").moves == ()


def test_greedy_wins_some_games_and_gives_up_the_rest():
    run = pf.simulate(pf.Klondike(), range(1, 2001), "greedy", threads=1)
    assert run.won > 200
    assert run.lengths.max() < 300


def test_a_search_without_room_is_unknown():
    result = pf.solve(pf.Klondike().deal(1_000_000_297), max_memory=100_000)
    assert (result.verdict, result.stopped_by) == (pf.Verdict.UNKNOWN, "memory")
