"""The time that a hint may take, and how its parts share it."""

from dataclasses import dataclass, replace
from time import monotonic

from patience_fast._settings import Settings

_SOLVER_NODES = 500_000


@dataclass(frozen=True)
class Allowance:
    """The settings of one hint, and the moment by which it must be ready."""

    settings: Settings
    deadline: float | None

    @classmethod
    def starting_now(cls, settings: Settings) -> "Allowance":
        seconds = settings.max_nanoseconds / 1e9
        return cls(settings, None if seconds < 0 else monotonic() + seconds)

    def share(self, fraction: float) -> "Allowance":
        """With this much of the time that is left."""
        if self.deadline is None:
            return self
        return replace(self, deadline=monotonic() + (self.deadline - monotonic()) * fraction)

    @property
    def is_spent(self) -> bool:
        is_late = self.deadline is not None and monotonic() >= self.deadline
        return is_late or self.settings.is_cancelled

    def for_player(self) -> Settings:
        if self.deadline is None:
            return self.settings
        left = max(0, int((self.deadline - monotonic()) * 1e9))
        return replace(self.settings, max_nanoseconds=min(left, self.settings.max_nanoseconds))

    def for_solver(self, *, nodes: int = _SOLVER_NODES, shorten: bool = False) -> Settings:
        """`nodes` are for each unit of effort."""
        nodes *= self.settings.effort
        return replace(self.for_player(), player="solver", max_nodes=nodes, shorten=shorten)
