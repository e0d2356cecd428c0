"""What the server answers. Each result is made by the command of the method's name."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import click

from patience_fast import _catalog
from patience_fast._cli.inputs import numbered_deal, position_in_text
from patience_fast._cli.output import position_fields
from patience_fast._cli.serve.params import LIMITS
from patience_fast._cli.solution import Forms
from patience_fast._cli.solve import result_fields
from patience_fast._cli.wording import for_server
from patience_fast._model.position import Position
from patience_fast._settings import Cancellation, Settings, checked_settings
from patience_fast._solve import play
from patience_fast._values.errors import OutOfRangeError

_STARTS = ("deal", "position", "pack")
_POSITION = ("game", *_STARTS, "numbering", "lines", "moves")


@dataclass
class Call:
    """One request's checked parameters, and what they stand for."""

    params: dict[str, Any]
    max_memory: int  # the server's, for each thread
    cancellation: Cancellation
    max_threads: int = 1  # the server's
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        self.notes.append(for_server(text))

    def start(self) -> Position:
        """The position before `moves`. As from `parse`, it may be a view."""
        params = self.params
        if sum(name in params for name in _STARTS) != 1:
            raise click.UsageError("give `game` with `deal` or `pack`, or else `position`")
        for name, partner in (("numbering", "deal"), ("lines", "position")):
            if name in params and partner not in params:
                raise click.UsageError(f"`{name}` goes with `{partner}`")
        game = _catalog.game(params["game"]) if "game" in params else None
        if "position" in params:
            text, lines = params["position"], params.get("lines")
            return position_in_text(text, "position", game, lines, self.note)
        if game is None:
            raise click.UsageError('of which game? Give `game`, such as "freecell"')
        if "pack" in params:
            return game.from_pack(params["pack"])
        return numbered_deal(game, params["deal"], params.get("numbering"), self.note)

    def position(self) -> Position:
        position = self.start()
        if "moves" in self.params:
            from patience_fast._cli.hint import make_moves

            make_moves(position, self.params["moves"], "moves")
        return position

    def settings(self, player: str, *names: str, **defaults: Any) -> Settings:
        """From the parameters with these names, within the server's memory."""
        given = defaults | {name: self.params[name] for name in names if name in self.params}
        if given.get("max_memory") is None:
            given["max_memory"] = self.max_memory
        settings = checked_settings(player, **given)
        if settings.max_memory > self.max_memory:
            raise OutOfRangeError(
                f"max_memory is above this server's {self.max_memory:,} bytes for each thread: "
                "start it with a larger --max-memory"
            )
        if settings.threads > self.max_threads:
            raise OutOfRangeError(
                f"threads is above this server's {self.max_threads}: start it with more --threads"
            )
        return replace(settings, cancellation=self.cancellation)


class Method(NamedTuple):
    answer: Callable[[Call], dict[str, Any]]
    parameters: tuple[str, ...]
    may_be_slow: bool  # so it waits for a thread, and can be cancelled


def _games(call: Call) -> dict[str, Any]:
    from patience_fast._cli.games import games_fields

    return games_fields(call.params.get("word", ""), call.note)


def _deal(call: Call) -> dict[str, Any]:
    from patience_fast._cli.deal import deal_fields

    return deal_fields(call.position(), call.params.get("format", "text"))


def _moves(call: Call) -> dict[str, Any]:
    position = call.position()
    legal = position.legal_moves()
    fields = position_fields(position) | {"won": position.is_won, "moves": list(map(str, legal))}
    if call.params.get("places"):
        from patience_fast._steps.steps import Steps

        fields["places"] = [Steps(position, [move]).to_dict()["places"][0] for move in legal]
    return fields


def _solve(call: Call) -> dict[str, Any]:
    position, params = call.position(), call.params
    forms = Forms(params.get("steps", False), params.get("notation") == "standard", None)
    forms.check(position)
    result = play(position, call.settings("solver", *LIMITS, "shorten", "shortest", "threads"))
    fields = result_fields(position, result)
    # Only on request, since they take a hundred times as long as an easy search.
    if params.get("places") or forms.in_words or forms.is_standard:
        fields |= forms.fields(position, result.moves)
    return fields


def _verify(call: Call) -> dict[str, Any]:
    from patience_fast._cli.verify import verify_fields

    if call.params.get("lost"):
        return _verify_lost(call)
    if "moves" not in call.params:
        raise click.UsageError("give the `moves` to check a win, or `lost` to check a loss")
    if limit := next((name for name in LIMITS if name in call.params), None):
        raise click.UsageError(f"`{limit}` goes with `lost`")
    partial = call.params.get("partial", False)
    return verify_fields(call.start(), call.params["moves"], "moves", partial)


def _verify_lost(call: Call) -> dict[str, Any]:
    from patience_fast._cli.verify import loss_fields
    from patience_fast._verify_lost import check_loss

    if call.params.get("partial"):
        raise click.UsageError("give `lost` or `partial`, but not both")
    position = call.position()
    return loss_fields(position, check_loss(position, call.settings("solver", *LIMITS)))


def _hint(call: Call) -> dict[str, Any]:
    from patience_fast._advice.hint import DEFAULT_SECONDS, advise
    from patience_fast._cli.hint import hint_fields

    position = call.position()
    settings = call.settings("fair", "effort", "seed", "max_seconds", max_seconds=DEFAULT_SECONDS)
    return hint_fields(position, advise(position, call.params.get("peek", False), settings))


METHODS = {
    "games": Method(_games, ("word",), may_be_slow=False),
    "deal": Method(_deal, (*_POSITION, "format"), may_be_slow=False),
    "moves": Method(_moves, (*_POSITION, "places"), may_be_slow=False),
    "solve": Method(
        _solve,
        (*_POSITION, *LIMITS, "shorten", "shortest", "threads", "places", "steps", "notation"),
        may_be_slow=True,
    ),
    "verify": Method(_verify, (*_POSITION, "partial", "lost", *LIMITS), may_be_slow=True),
    "hint": Method(_hint, (*_POSITION, "peek", "effort", "seed", "max_seconds"), may_be_slow=True),
}
