"""`lost` is a proof: each pruning rule, alone and with the rest, against the unpruned search."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, islice

import pytest

import patience_fast as pf
from described.random_games import odd_description
from described.samples import CATALOGUE, IS_FULL_SWEEP
from patience_fast._core.players.worker import Worker
from patience_fast._described.description import (
    ALL_AREAS,
    Dealt,
    Description,
    Foundation,
    Link,
    PysolDeal,
)
from patience_fast._described.playing import PlayedFromDescription
from patience_fast._described.solver import search as solver
from patience_fast._described.solver.methods import PRUNING_RULES, conditions_of
from patience_fast._result import result_of
from patience_fast._settings import checked_settings
from patience_fast._values.layout import Area
from support import assert_pruning_is_sound, position_text, search

ANY, ALTERNATE, UP = Link(), Link("alternate"), Link("any", (1,))
FROM_RESERVES = ((Area.PILE, (Area.RESERVE,)),)
WON, LOST, UNKNOWN = pf.Verdict.WON, pf.Verdict.LOST, pf.Verdict.UNKNOWN


def game_of(description):
    """Each has an engine of its own, so a fault planted in one stays there."""
    kind = type("Game", (PlayedFromDescription,), {"name": "small", "_description": description})
    return dataclass(frozen=True)(kind)()


def setting(**settings):
    return lambda game: replace(game, **settings)


def where(test, **settings):
    return lambda game: replace(game, **settings) if test(game) else game


def in_links(name, **settings):
    def mend(game):
        link = getattr(game, name)
        return replace(game, **{name: replace(link, **settings)}) if type(link) is Link else game

    return mend


def in_homes(change):
    return lambda game: replace(game, foundations=tuple(map(change, game.foundations)))


def without_cells(game):
    deal = tuple(Dealt(Area.PILE) if to.area is Area.CELL else to for to in game.deal)
    return replace(game, cells=0, deal=deal)


def with_homes_by_suit(game):
    suits = sorted(game.suits * game.packs)
    homes = zip(game.foundations, suits, strict=False)
    return replace(game, foundations=tuple(replace(home, suit=suit) for home, suit in homes))


def with_plain_homes(game):
    if not game.foundations or game.has_heap:
        return game
    suits = sorted(game.suits * game.packs)
    homes = tuple(Foundation(game.ranks[0], suit, size=len(game.ranks)) for suit in suits)
    deal = tuple(Dealt(Area.PILE) if to.area is Area.FOUNDATION else to for to in game.deal)
    plain = replace(game, foundations=homes, laid_out=(), deal=deal, pysol=PysolDeal())
    link = replace(game.build, closed=()) if game.build else None
    plain = replace(plain, build=link, run=link if game.run == game.build else None)
    stock = Area.WASTE if game.stock is Area.FOUNDATION else game.stock
    return replace(plain, space=tuple(rank for rank in game.space if rank > 0), stock=stock)


def with_build(**settings):
    def mend(game):
        build = game.build and replace(game.build, **settings)
        return replace(game, build=build, run=build if game.run == game.build else game.run)

    return mend


# Each takes one setting out of a description. Random descriptions are bent by these until a rule
# is on; and conditions that are worked out from the bent one alone have overlooked that setting.
MENDS = {
    "build": setting(build=None),
    "build-steps": in_links("build", steps=(-1,)),
    "build-suits": in_links("build", suits="any"),
    "build-wrap": in_links("build", wrap=False),
    "build-from": setting(build_from=ALL_AREAS, space_from=ALL_AREAS),
    "build-in-suit": with_build(suits="suit", steps=(-1,), wrap=False, closed=()),
    "build-one-way": with_build(steps=(-1,), wrap=False),
    "cells": without_cells,
    "cover": setting(cover=()),
    "deal-needs-no-space": setting(deal_needs_no_space=False),
    "deal-to-foundation": where(lambda game: game.stock is Area.FOUNDATION, stock=Area.WASTE),
    "deal-to-piles": where(lambda game: game.stock is Area.PILE, stock=Area.WASTE),
    "deal-to-reserves": where(lambda game: game.stock is Area.RESERVE, stock=Area.WASTE),
    "discard": setting(discard=None),
    "draw": setting(draw=1),
    "gaps": setting(gaps=None),
    "gathering": where(lambda game: game.redeal != "turn", redeal="turn", redeals=0),
    "goal": setting(goal="all"),
    "goal-beyond-piles": setting(goal="piles"),
    "group": lambda game: replace(game, run=game.build) if game.run == "group" else game,
    "home-any-suit": with_homes_by_suit,
    "home-link": in_homes(lambda home: replace(home, link=replace(home.link, suits="suit"))),
    "home-link-suits": in_homes(lambda home: replace(home, link=replace(home.link, suits="any"))),
    "home-steps": in_homes(lambda home: replace(home, link=replace(home.link, steps=(1,)))),
    "home-suits": in_homes(lambda home: replace(home, suit=None)),
    "homes": with_plain_homes,
    "max-pile": setting(max_pile=None),
    "outranked": where(lambda game: game.discard == "outranked", discard="same-rank", goal="all"),
    "parts": setting(parts="any"),
    "redeals": setting(redeals=0),
    "refill": setting(refill=()),
    "run": lambda game: replace(game, run=game.build),
    "run-suits": in_links("run", suits="any"),
    "runs": setting(run=None),
    "spaces": lambda game: replace(game, space=game.ranks[-1:]),
    "supermove": setting(supermove=None),
    "whole": in_homes(lambda home: replace(home, whole=False)),
    "worry-back": setting(worry_back=False),
    # These add a setting that a rule feeds on.
    "a-cell": where(lambda game: game.build and not game.cells, cells=1),
    "coming-back": where(lambda game: game.foundations and not game.has_heap, worry_back=True),
    "unlimited-redeals": where(lambda game: game.stock is Area.WASTE, redeals=None, redeal="turn"),
}
PLAIN_PILES = ("build-one-way", "parts", "cover", "max-pile", "deal-needs-no-space", "gathering")
BENDS = {
    "place-order": ("cover", "deal-to-piles", "gathering"),
    "idle-suits": ("build-suits", "run-suits", "home-link-suits", "home-suits"),
    "buried-cards": ("worry-back", "home-link-suits"),
    "stock-steps": ("deal-to-piles", "deal-needs-no-space", "gathering"),
    "safe-cards": ("cover", "goal", "home-any-suit", "home-link"),
    "any-parent": (
        *("build-steps", "build-wrap", "run", "parts", "cells", "supermove", "cover", "max-pile"),
    ),
    "deadlocks": ("cells", "gathering"),
    "waiting-cards": (*PLAIN_PILES, "homes", "coming-back", "unlimited-redeals", "draw"),
    "quiet-builds": (*PLAIN_PILES, "homes", "build-in-suit", "cells", "supermove", "spaces"),
    "swapped-twins": (*PLAIN_PILES, "runs"),
    "open-talon": ("deal-to-piles", "deal-needs-no-space", "gathering", "unlimited-redeals"),
    "shortages": (),
    "waiting-spaces": (*PLAIN_PILES, "run", "supermove", "homes", "coming-back"),
    "cell-trips": (*PLAIN_PILES, "build-in-suit", "runs", "a-cell"),
    "waiting-cells": (*PLAIN_PILES, "runs", "a-cell", "worry-back", "build-in-suit"),
}


def bent_description(rule, seed, keeping=None):
    dice = random.Random(seed)
    game = odd_description(seed, (9, 12, 12, 16)[seed % 4])
    for name in BENDS[rule]:
        if dice.random() < 0.8 and name != keeping:
            game = MENDS[name](game)
    return game


def games_with(rule, first):
    for seed in count(first):
        if PRUNING_RULES[rule](description := bent_description(rule, seed)):
            yield seed, game_of(description)


def overlooking(description, name):
    mended = MENDS[name](description)
    return replace(mended, run=mended.build) if description.run == description.build else mended


def with_fault(description, overlooked):
    """The game, with the pruning that it would have without that setting."""
    game = game_of(description)
    solver.register(game._engine, conditions_of(overlooking(description, overlooked)))
    return game


def games_with_fault(rule, overlooked, first):
    for seed in range(first, first + 5000):
        real = bent_description(rule, seed, keeping=overlooked)
        if (mended := overlooking(real, overlooked)) != real and PRUNING_RULES[rule](mended):
            yield seed, with_fault(real, overlooked)


def tiny(piles, ranks, suits="HS", *, dealt=None, reserved=(), **settings):
    """Unless the settings say more, cards only go out, by suit from the aces."""
    suits = tuple(map("CDHS".index, suits))
    deal = [Dealt(Area.RESERVE, number) for number in reserved]
    dealt = ranks * len(suits) - len(deal) if dealt is None else dealt
    deal += [Dealt(Area.PILE, at % piles) for at in range(dealt)]
    homes = tuple(Foundation(suit=suit, size=ranks) for suit in suits)
    return Description(
        **{"foundations": homes, "space": (), "reserves": len(set(reserved))} | settings,
        **{"piles": piles, "ranks": tuple(range(1, ranks + 1)), "suits": suits},
        deal=tuple(deal),
    )


def retyped(position, dice):
    """With a few cards put elsewhere, so that perhaps no deal leads to it."""
    game, layout = position.game._description, position._layout()
    if game.accordion or game.gaps:
        return position
    piles, reserves = list(map(list, layout.piles)), list(map(list, layout.reserves))
    stock, waste = list(layout.stock), list(layout.waste)
    places = piles + reserves + [stock] * game.has_stock + [waste] * game.has_waste
    for _ in range(dice.randint(1, 5)):
        if source := dice.choice(places):
            dice.choice(places).append(source.pop())
    layout = replace(
        layout,
        piles=tuple(map(tuple, piles)),
        reserves=tuple(map(tuple, reserves)),
        stock=tuple(stock),
        waste=tuple(waste),
        hidden=frozenset(),
    )
    return position.game._position_of(layout)


@lru_cache(maxsize=16)  # each holds address space, and a process with too much cannot fork
def worker_with(rules, own_search=True, rollouts=False):
    mask = sum(1 << bit for bit, name in enumerate(PRUNING_RULES) if name in rules)
    settings = checked_settings(max_nodes=2000 if own_search else 4000)
    return Worker(replace(settings, pruning=mask, own_search=own_search, rollouts=rollouts))


def searcher(rules=tuple(PRUNING_RULES), own_search=True, rollouts=False):
    """As `support.search`, but it keeps its memory, which makes a small search far cheaper."""
    worker = worker_with(rules, own_search, rollouts)
    return lambda position: result_of(worker.play_position(position))


def unpruned(position):
    return searcher((), own_search=False)(position)


def walk(game, rule, seed, length):
    """Positions with the rule's results: openings, and random play that backs out of each loss.

    Such play uses up a position's slack, until few wins are left for a rule to lose. A game is
    dropped early unless it gives both verdicts.
    """
    dice, tally, last_won = random.Random(seed), Counter(), None
    for step in range(length):
        if last_won is None or dice.random() < 0.15:
            position, last_won = game.deal(step), None
        else:
            position = last_won.copy()
            position.push(dice.choice(position.legal_moves()))
        position = retyped(position, dice) if dice.random() < 0.05 else position
        result = searcher((rule,))(position)
        yield position, result
        last_won = position if result.moves else last_won
        tally[result.verdict] += 1
        if tally[UNKNOWN] > 3 or (step == 40 and not (tally[WON] and tally[LOST])):
            return


def is_caught(game, rule, seed):
    return any(
        result.verdict is LOST and unpruned(position).verdict is WON
        for position, result in walk(game, rule, seed, 400)
    )


def wins(position, moves):
    position = position.copy()
    for move in moves:
        position.push(move)
    return position.is_won


def assert_rule_is_sound(game, rule, seed):
    """Alone, with all the rest, and with each other one in turn. Counts the verdicts, and the
    proofs that the rule shortens."""
    others = [name for name, holds in PRUNING_RULES.items() if holds(game._description)] or [rule]
    tally = Counter()
    for step, (position, alone) in enumerate(walk(game, rule, seed, 400)):
        results = [alone, searcher(rollouts=step % 2 == 0)(position)]
        results.append(searcher((rule, others[step % len(others)]))(position))
        if any(result.verdict is LOST for result in results):
            results.append(unpruned(position))
        if alone.verdict is LOST and not tally["pruned"]:
            tally["pruned"] += alone.nodes < searcher(())(position).nodes
        verdicts = {result.verdict for result in results}
        assert not {WON, LOST} <= verdicts, f"{results}\n{position}\n{game._description}"
        for result in results if step % 4 == 0 else ():
            assert result.verdict is not WON or wins(position, result.moves), position
        tally[results[-1].verdict] += 1
    return tally


@pytest.mark.parametrize("rule", PRUNING_RULES)
def test_each_rule_on_random_games(rule):
    tally = Counter()
    for seed, game in islice(games_with(rule, 0), 400 if IS_FULL_SWEEP else 20):
        tally += assert_rule_is_sound(game, rule, seed)
    assert tally[WON] > 200
    assert tally[LOST] > 100
    # Few games have two ways to bury cards under one top card: the next test has one.
    assert tally["pruned"] or rule == "buried-cards"


def test_without_pruning_the_steps_are_the_legal_moves():
    compared = 0
    for seed in range(2000 if IS_FULL_SWEEP else 150):
        game, dice = game_of(odd_description(seed, (12, 24, 52)[seed % 3])), random.Random(seed)
        position = game.deal(seed)
        for _ in range(40):
            moves = position.legal_moves()
            steps = solver.moves_of_steps(worker_with(()), position)
            assert Counter(map(tuple, steps)) == Counter((move,) for move in moves), position
            compared += len(moves)
            if not moves:
                break
            position.push(dice.choice(moves))
            position = retyped(position, dice) if dice.random() < 0.1 else position
    assert compared > 5000


def heap_games():
    """Golf's family, bent so that `stock-steps` is on, and often `any-parent` too."""
    for seed in count():
        game = bent_description("any-parent" if seed % 3 else "deadlocks", seed)
        link = Link("any" if seed % 4 else "suit", (1,) if seed % 5 else (-1, 1), seed % 7 < 4)
        game = replace(
            Description(foundations=(Foundation(None, None, link, len(game.listed_pack)),)),
            **{name: getattr(game, name) for name in ("packs", "suits", "ranks", "piles", "cover")},
            **{name: getattr(game, name) for name in ("build", "run", "parts", "space", "cells")},
            deal=tuple(to for to in game.deal if to.area is Area.PILE)[: len(game.listed_pack) - 3],
            stock=Area.FOUNDATION,
            goal="piles",
        )
        assert PRUNING_RULES["stock-steps"](game)
        yield seed, game_of(game)


def test_deals_onto_a_heap_in_random_games():
    tally = Counter()
    for seed, game in islice(heap_games(), 300 if IS_FULL_SWEEP else 15):
        tally += assert_rule_is_sound(game, "stock-steps", seed)
    assert min(tally[WON], tally[LOST]) > 100
    assert tally["pruned"]


def test_buried_cards_shorten_a_proof():
    game = game_of(tiny(5, 4, foundations=(Foundation(link=UP, size=4),) * 2))
    text = "Foundations: - / - | : AH | : AS | : 2H | : 2S | : 3H 4H 4S 3S"
    position = game.parse(position_text(text))
    plain, pruned = (searcher(rules)(position) for rules in ((), ("buried-cards",)))
    assert plain.verdict is pruned.verdict is LOST
    assert pruned.nodes < plain.nodes


@pytest.mark.parametrize("name", CATALOGUE)
def test_near_misses_of_a_winning_line(name):
    """Where no deal is won quickly, a line of random play stands in."""
    game, dice = pf.DescribedGame(name), random.Random(0)
    for number in range(1, 21):
        position = game.deal(number)
        result = pf.solve(position, max_nodes=5000)
        if result.moves:
            break
    else:
        result = pf.playout(position, max_moves=200)
    is_won = wins(position, result.moves)
    assert is_won == (result.verdict is WON)
    for left, move in zip(count(len(result.moves), -1), result.moves):
        if is_won and (left % 10 == 0 or left < 10):
            assert searcher()(position).verdict is not LOST, position
        if left % 5 == 0 or left < 25:
            near = position.copy()
            near.push(dice.choice(near.legal_moves()))
            found = searcher()(near)
            assert found.verdict is not WON or wins(near, found.moves), near
            assert found.verdict is not LOST or unpruned(near).verdict is not WON, near
        position.push(move)


@pytest.mark.parametrize("rollouts", [False, True])
def test_a_starved_search_proves_nothing(rollouts):
    limits = [{"max_nodes": nodes} for nodes in (1, 2, 30, 500, 5001)]
    limits += [{"max_memory": size} for size in (1, *range(8000, 400_000, 12_000))]
    endings = Counter()
    for name in ("agnes-sorel", "bristol", "cruel", "double-pyramid", "storehouse"):
        for position in map(pf.DescribedGame(name).deal, range(1, 16 if IS_FULL_SWEEP else 4)):
            truth = pf.solve(position, max_nodes=10_000).verdict
            for limit in limits if truth is not UNKNOWN else ():
                result = search(position, rollouts=rollouts, **{"max_nodes": 10_000} | limit)
                assert result.verdict in (truth, UNKNOWN), (limit, position)
                assert result.verdict is not WON or wins(position, result.moves)
                endings[result.stopped_by or result.verdict] += 1
    assert len(endings) == 4, endings  # won, lost, and each limit


def test_a_position_with_more_children_than_a_search_has_room_for():
    description = tiny(64, 13, "CDHS", space=tuple(range(1, 14)))
    deal = tuple(Dealt(Area.PILE, at % 30) for at in range(52))
    game = game_of(replace(description, deal=deal, run="group"))
    position = game.deal(1)
    assert len(position.legal_moves()) > 1024
    assert search(position, pruning=(), max_nodes=20_000).verdict is not LOST


# Positions that can be won, and that a rule, or two together, could easily lose.
RUNS = {"build": ANY, "run": ANY}
SUITED_HEAP = (Foundation(size=6),)
DUE = {"reserved": (0,), "refill": FROM_RESERVES}
TRAPS = {
    "a deal brings a refill that is due": (
        tiny(1, 3, "S", dealt=0, stock=Area.WASTE, **DUE),
        "Foundations: - | Reserves: AS 2S | Stock: 3S | Waste: | :",
    ),
    "a safe card would bring a refill that is due": (
        tiny(3, 3, space=(1, 2, 3), **DUE),
        "Foundations: - / - | Reserves: 3H | : 2H AS 2S | : 3S AH | :",
    ),
    "a move between twins brings a refill that is due": (
        tiny(3, 3, build=ANY, run=ANY, build_from=frozenset({Area.PILE}), **DUE),
        "Foundations: - / - | Reserves: AH AS 2S | : 3S 2H | : 3H | :",
    ),
    "two unlike foundations take a safe card": (
        tiny(2, 3, "SS", foundations=(Foundation(1, 3, size=3), Foundation(3, 3, Link("suit"), 3))),
        "Foundations: AS / 3S | : 2S AS | : 3S 2S",
    ),
    "a twin is wanted only after a deal that is put off": (
        tiny(2, 3, dealt=3, stock=Area.FOUNDATION, goal="piles", foundations=SUITED_HEAP, **RUNS),
        "Foundations: AS | Stock: 2S AH | : 3S 2H | : 3H",
    ),
    "a card under a run goes into a cell": (
        tiny(2, 4, cells=1, **RUNS),
        "Foundations: - / 2S | Freecells: - | : 3S AH 4S 3H 2H | : 4H",
    ),
    "a pile is too long for a twin's load": (
        tiny(3, 4, max_pile=3, **RUNS),
        "Foundations: 2H / - | : AS 4H 3S | : 4S 2S | : 3H",
    ),
    "a deadlock that a run could cross out of": (
        tiny(4, 4, build=ANY),
        "Foundations: - / - | : 3H 3S | : 2H 2S | : AS 4H | : 4S AH",
    ),
    "safe cards alone win": (tiny(1, 2, "S"), "Foundations: - | : 2S AS"),
    # Solvitaire bans this, and so loses where cells meet moves of whole piles.
    "one card moves twice running": (
        tiny(2, 3, build=ANY, run=ANY, parts="whole-pile", cells=1),
        "Foundations: - / - | Freecells: - | : 2H AH AS 3S 2S | : 3H",
    ),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_traps(trap):
    description, text = TRAPS[trap]
    assert assert_pruning_is_sound([game_of(description).parse(position_text(text))]) == (1, 0)


# Planted faults: a rule, a setting that its conditions overlook, and a seed that catches that.
SEEDED_FAULTS = {
    "place-order": {"cover": 8, "deal-to-piles": 158, "gaps": 5},
    "idle-suits": {
        "build-suits": 98,
        "run-suits": 253,
        "home-link-suits": 98,
        "outranked": 387,
        "gaps": 386,
    },
    "buried-cards": {"deal-to-foundation": 2017},
    "stock-steps": {"refill": 19},
    "safe-cards": {
        "build": 7,
        "run": 7,
        "draw": 1737,
        "worry-back": 31,
        "gathering": 323,
        "deal-needs-no-space": 363,
        "goal": 8,
        "home-steps": 76,
    },
    "any-parent": {
        "run": 186,
        "build-steps": 149,
        "build-wrap": 52,
        "parts": 266,
        "discard": 618,
        "whole": 16,
        "gathering": 886,
    },
    "deadlocks": {
        "goal": 349,
        "cells": 1,
        "gathering": 28,
        "deal-to-foundation": 404,
        "whole": 546,
        "redeals": 98,
        "deal-to-piles": 721,
        "outranked": 542,
    },
    "waiting-cards": {"build-from": 767, "whole": 2961},
    "quiet-builds": {
        "cells": 230,
        "spaces": 13,
        "build-in-suit": 18,
        "max-pile": 667,
        "homes": 18,
        "parts": 488,
    },
    "swapped-twins": {"build-one-way": 149, "parts": 667, "discard": 2363, "whole": 304},
    "open-talon": {"refill": 619, "goal": 458},
    "shortages": {"cells": 1573, "goal": 479, "gathering": 3789},
    "waiting-spaces": {"cover": 124, "whole": 15},
    "cell-trips": {"build-in-suit": 246, "discard": 481},
    "waiting-cells": {"build-from": 396, "discard": 481},
}


@pytest.mark.parametrize(
    ("rule", "overlooked"),
    [(rule, name) for rule, seeds in SEEDED_FAULTS.items() for name in seeds],
)
def test_random_games_catch_a_planted_fault(rule, overlooked):
    """It looks on from the seed, in case the random games have changed."""
    for seed, game in games_with_fault(rule, overlooked, SEEDED_FAULTS[rule][overlooked]):
        if is_caught(game, rule, seed):
            assert_rule_is_sound(game_of(game._description), rule, seed)
            return
    pytest.fail("no random game shows the fault")


# Faults that random games seldom show, each with a position that does.
COUNTEREXAMPLES = {
    ("place-order", "deal-to-reserves"): (
        tiny(1, 4, "SS", dealt=2, reserved=(0, 1), stock=Area.RESERVE),
        "Foundations: - / - | Reserves: 2S / 2S | Stock: 4S 3S AS 3S | : 4S AS",
    ),
    ("place-order", "gathering"): (
        tiny(3, 4, space=(4,), redeals=1, redeal="again"),
        "Foundations: - / - | Redeals: 1 | : 4S 2H AH | : AS 3S 2S | : 4H 3H",
    ),
    ("place-order", "refill"): (
        tiny(1, 6, "SS", reserved=(0, 1, 2), refill=FROM_RESERVES, build=ANY, max_pile=2),
        "Foundations: 2S / - | Reserves: 6S 3S / 6S 3S / 5S 5S 4S AS 2S | : 4S",
    ),
    ("idle-suits", "home-suits"): (
        tiny(3, 4, build=ANY, foundations=(Foundation(2, 3, replace(UP, wrap=True), 8),)),
        "Foundations: - | : 2H 3H | : 2S 3S | : AH 4S AS 4H",
    ),
    ("stock-steps", "goal"): (
        tiny(1, 2, "S", dealt=1, stock=Area.WASTE, goal="stock", foundations=()),
        "Stock: 2S | Waste: | : AS",
    ),
    ("stock-steps", "deal-needs-no-space"): (
        tiny(2, 2, "S", dealt=1, stock=Area.WASTE, deal_needs_no_space=True),
        "Foundations: - | Stock: AS | Waste: | : 2S | :",
    ),
    ("stock-steps", "goal-beyond-piles"): (
        tiny(1, 2, "S", dealt=1, stock=Area.FOUNDATION, foundations=SUITED_HEAP),
        "Foundations: - | Stock: 2S | : AS",
    ),
    ("stock-steps", "redeals"): (
        tiny(
            1, 2, dealt=2, stock=Area.FOUNDATION, redeals=1, goal="piles", foundations=SUITED_HEAP
        ),
        "Foundations: - | Stock: AH AS | Redeals: 1 | : 2H 2S",
    ),
    ("safe-cards", "group"): (
        tiny(3, 4, build=ALTERNATE, run="group"),
        "Foundations: - / AS | : 4S 2H 3H 2S AH 3S | : | : 4H",
    ),
    ("safe-cards", "parts"): (
        tiny(2, 4, dealt=6, stock=Area.PILE, parts="whole-run", **RUNS),
        "Foundations: - / - | Stock: AS 3H | : 4H 3S 2S | : 2H 4S AH",
    ),
    ("safe-cards", "refill"): (  # Solvitaire has this fault
        tiny(1, 5, "S", dealt=1, stock=Area.WASTE, refill=((Area.PILE, (Area.WASTE, Area.STOCK)),)),
        "Foundations: - | Stock: 4S 3S 5S 2S | Waste: | : AS",
    ),
    ("any-parent", "cover"): (
        tiny(4, 5, space=(1, 2, 3, 4, 5), cover=((3,), (3,), (), ()), **RUNS),
        "Foundations: - / - | : AS AH 3S | : 5S 2H 2S | : 4S 5H | : 3H 4H",
    ),
    ("any-parent", "deal-to-piles"): (
        tiny(2, 4, dealt=4, stock=Area.PILE, **RUNS),
        "Foundations: - / AS | Stock: 4H 2S | : 4S 3S 2H | : AH 3H",
    ),
}


@pytest.mark.parametrize(("rule", "overlooked"), COUNTEREXAMPLES)
def test_a_counterexample_catches_a_planted_fault(rule, overlooked):
    description, text = COUNTEREXAMPLES[rule, overlooked]
    position = game_of(description).parse(position_text(text))
    assert sum(assert_pruning_is_sound([position])) == 1
    faulty = with_fault(description, overlooked).parse(position_text(text))
    verdict = searcher((rule, "place-order"))(faulty).verdict
    assert {verdict, unpruned(position).verdict} == {WON, LOST}
