"""A measured workload, and the JSON that stores it."""

import json
import platform
from dataclasses import asdict, dataclass
from typing import Any

from patience_fast._core.base.processor import BUILD
from patience_fast._values.errors import ParseError
from patience_fast._version import VERSION

FORMAT = "patience_fast bench"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Measure:
    name: str
    size: int
    unit: str
    nodes: int
    rate: float  # units in a second of CPU time
    calibrated_rate: float  # units in the time of one calibration loop

    def __post_init__(self) -> None:
        kinds = tuple(map(type, (self.name, self.size, self.nodes)))
        if kinds != (str, int, int) or self.nodes < 0 or not 0 < self.calibrated_rate < 1e300:
            raise ValueError("not a measure")


@dataclass(frozen=True)
class Report:
    measures: tuple[Measure, ...]

    @property
    def workload(self) -> list[tuple[str, int]]:
        return [(measure.name, measure.size) for measure in self.measures]

    @property
    def signature(self) -> int:
        """All the nodes. It changes when a search, a player or a rule does, and only then."""
        return sum(measure.nodes for measure in self.measures)

    def fields(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "release": VERSION,
            "machine": f"{platform.machine()}, Python {platform.python_version()}, {BUILD}",
            "signature": self.signature,
            "tasks": [asdict(measure) for measure in self.measures],
        }

    def lines(self) -> list[str]:
        rows = [
            f"{measure.name:<28}{measure.nodes:>13,} nodes{measure.rate:>16,.0f} {measure.unit}/s"
            for measure in self.measures
        ]
        return [*rows, f"signature {self.signature}"]


def read_report(text: str, source: str) -> Report:
    foreign = ParseError(f"{source} is not what `patience-fast bench --json` writes")
    try:
        fields = json.loads(text)
        if fields["format"] != FORMAT:
            raise foreign
        later = fields["version"] > FORMAT_VERSION
        measures = () if later else tuple(Measure(**task) for task in fields["tasks"])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise foreign from None
    if later:
        raise ParseError(f"{source} was written by a later release: upgrade to read it")
    return Report(measures)
