"""Any number of checks of one position, within one set of limits."""

from patience_fast._checker.check import End, Limits, Walk, Witness, check
from patience_fast._model.position import Position


class Trials:
    """A finder chooses what to try. The outcome is read here, so its mistakes cost only time."""

    def __init__(self, position: Position, limits: Limits) -> None:
        self._position, self._limits = position.copy(), limits
        self.nodes = 0
        self.proof: Walk | None = None  # the latest
        self.win: Walk | None = None

    @property
    def spent(self) -> End | None:
        """The limit that allows no more trials."""
        if self.nodes > self._limits.max_nodes:
            return "nodes"
        return "seconds" if self._limits.is_time_up() else None

    @property
    def is_over(self) -> bool:
        return bool(self.proof or self.win or self.spent)

    def run(self, witness: Witness | None, effort: int | None = None) -> End:
        """Gives up after `effort` nodes, or else at the limits."""
        if spent := self.spent:
            return spent
        left = self._limits.max_nodes - self.nodes
        limits = self._limits._replace(max_nodes=min(left, effort or left))
        walk = check(self._position, witness, limits)
        self.nodes += walk.size
        if walk.end == "closed":
            self.proof = walk
        elif walk.end == "goal" and witness is None:
            self.win = walk
        return walk.end
