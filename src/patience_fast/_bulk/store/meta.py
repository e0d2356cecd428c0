"""NAME.meta.json: what a run is, and how much of its result file can be trusted."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from patience_fast._bulk.rows import COLUMN_NAMES, Rows
from patience_fast._bulk.store.files import RunFileError, RunFiles, replacing, when_free
from patience_fast._bulk.totals import Counts
from patience_fast._settings import PLAYERS
from patience_fast._text.files import shown_name
from patience_fast._values.errors import quoted
from patience_fast._version import VERSION

FORMAT = 1

Description = dict[str, Any]

_METHOD_TYPES = {
    "game": str,
    "player": str,
    "seed": str,
    "numbering": str,
    "limits": dict,
    "shorten": bool,
    "search": str,
}
_LIMIT_NAMES = ("max_nodes", "max_seconds", "max_memory", "max_moves", "effort")
_PROGRESS_TYPES: dict[str, Any] = {
    "deals": dict,
    "totals": dict,
    "seconds": int | float,
    "retries": list,
    "complete": bool,
    "precision": dict | None,
}


@dataclass(frozen=True)
class Saved:
    """What a result file's first rows come to."""

    counts: Counts = field(default_factory=Counts)
    checksums: tuple[int, ...] = (0,) * len(COLUMN_NAMES)

    def plus(self, rows: Rows) -> "Saved":
        columns = (
            np.ascontiguousarray(each, each.dtype.newbyteorder("<")) for each in rows.columns
        )
        sums = (
            crc32(column.data, so_far)
            for column, so_far in zip(columns, self.checksums, strict=True)
        )
        return Saved(self.counts + Counts.of(rows), tuple(sums))


@dataclass(frozen=True)
class Meta:
    method: Description
    deals: Description
    saved: Saved = field(default_factory=Saved)
    complete: bool = False
    seconds: float = 0.0
    retries: tuple[Description, ...] = ()
    precision: Description | None = None

    @property
    def size(self) -> int:
        return int(self.deals["count"])

    @property
    def counts(self) -> Counts:
        return self.saved.counts

    @property
    def method_with_retries(self) -> Description:
        return self.method | {"retries": list(self.retries)}


def write_meta(files: RunFiles, meta: Meta) -> None:
    record = {
        "format": FORMAT,
        "release": VERSION,
        **meta.method,
        "deals": meta.deals,
        "precision": meta.precision,
        "retries": meta.retries,
        "complete": meta.complete,
        "totals": asdict(meta.counts),
        "crc32": dict(zip(COLUMN_NAMES, meta.saved.checksums, strict=True)),
        "seconds": round(meta.seconds, 6),
    }
    with replacing(files.meta) as file:
        file.write(json.dumps(record, indent=2).encode() + b"\n")


def read_meta(files: RunFiles) -> Meta:
    if has_half_moved_successor(files):
        return _read(files.successor.meta)
    if files.meta.exists():
        return _read(files.meta)
    if files.results.exists():
        raise RunFileError(f"{files} has no {quoted(files.meta.name, longest=300)} beside it")
    raise RunFileError(f"there is no run {files}")


def has_half_moved_successor(files: RunFiles) -> bool:
    """A retry moves its rows into place and then its meta file, and may be killed between."""
    successor = files.successor
    return (
        successor.meta.exists()
        and not successor.results.exists()
        and _read(successor.meta).complete
    )


def require_same_run(name: object, stored: Meta, wanted: Meta, advice: str) -> None:
    """The two may differ in their search signatures."""
    faults = differences(stored.method | {"search": ""}, wanted.method | {"search": ""})
    if not faults and stored.deals != wanted.deals:
        faults = f"it has {_deals_in_words(stored.deals)}, not {_deals_in_words(wanted.deals)}"
    if faults:
        raise RunFileError(f"{name} holds a different run: {faults}. {advice}")


def same_search(first: Description, second: Description) -> bool:
    """Signatures agree as far as the shorter goes, so a named player's, being empty, always does.

    An own player's has two parts, of which some stored runs have only the first.
    """
    return all(one == other for one, other in zip(first["search"], second["search"], strict=False))


def is_by_own_player(method: Description) -> bool:
    return method["player"] not in PLAYERS or "-" in method["search"]


def differences(first: Description, second: Description) -> str:
    """Empty for none; otherwise like `seed is 1, not 2`."""
    if same_search(first, second):
        second = second | {"search": first["search"]}
    elif (
        first["player"] == second["player"] and is_by_own_player(first) and is_by_own_player(second)
    ):
        return differences(first, second | {"search": ""}) or (
            f"the player {quoted(first['player'])} makes other moves on the same deals. If it "
            "draws random numbers, take them from a third argument, `rng`. To vouch that it is "
            f"the same player, give simulate player_name={first['player']!r}"
        )
    first, second = _flat(first), _flat(second)
    return "; ".join(
        f"{key} is {_shown(first.get(key))}, not {_shown(second.get(key))}"
        for key in first | second
        if first.get(key) != second.get(key)
    )


def _deals_in_words(deals: Description) -> str:
    if "list" in deals:
        return f"deals {quoted(str(deals['list']), longest=80)}"
    if "step" in deals:
        return f"deals {deals.get('first')} to {deals.get('last')} in steps of {deals['step']}"
    kind = "packs" if "packs_sha256" in deals else "deals"
    digest = str(deals.get("packs_sha256", deals.get("sha256")))
    return f"{deals['count']:,} {kind} with the digest {digest[:12]}"


def _flat(method: Description) -> Description:
    flat = {**method, **method.get("limits", {})}
    flat.pop("limits", None)
    if "retries" in flat:
        flat["the list of retries"] = [each["limits"] for each in flat.pop("retries")] or None
    if "search" in flat:
        flat["the search signature"] = flat.pop("search")
    return flat


def _shown(value: object) -> str:
    return "none" if value is None else quoted(value) if isinstance(value, str) else str(value)


def _read(path: Path) -> Meta:
    try:
        record = json.loads(when_free(path.read_bytes))
        version = record["format"]
        if version > FORMAT:
            raise RunFileError(
                f"{shown_name(path)} has format {version}, from a later release: upgrade to read it"
            )
        return _meta_of(record)
    except RunFileError:
        raise
    except (PermissionError, IsADirectoryError) as error:
        raise RunFileError(f"cannot read {shown_name(path)}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        fault = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise RunFileError(f"{shown_name(path)} is damaged: {fault}") from None


def _meta_of(record: Description) -> Meta:
    for key, kind in (_METHOD_TYPES | _PROGRESS_TYPES).items():
        if not isinstance(record[key], kind):
            raise TypeError(f"{key!r} has a value of the wrong type")
    totals = [record["totals"][each.name] for each in fields(Counts)]
    numbers = (*totals, record["deals"]["count"], int(record["seed"]))
    if not all(isinstance(number, int) and number >= 0 for number in numbers):
        raise ValueError("a count is not a whole number")
    for attempt in (record, *record["retries"]):
        _check_attempt(attempt)
    if not 0 <= record["seconds"] < 1e18:
        raise ValueError("'seconds' is not a time")
    meta = Meta(
        {key: record[key] for key in _METHOD_TYPES},
        record["deals"],
        Saved(Counts(*totals), tuple(record["crc32"][name] for name in COLUMN_NAMES)),
        record["complete"],
        record["seconds"],
        tuple({"limits": each["limits"], "search": each["search"]} for each in record["retries"]),
        record["precision"],
    )
    if meta.counts.deals > meta.size or (meta.complete and meta.counts.deals < meta.size):
        raise ValueError("its totals do not add up to its deals")
    return meta


def _check_attempt(attempt: Any) -> None:
    """The run itself, or one of its retries."""
    if not (
        isinstance(attempt, dict)
        and isinstance(attempt["limits"], dict)
        and isinstance(attempt["search"], str)
    ):
        raise TypeError("'retries' has a value of the wrong type")
    for name, value in attempt["limits"].items():
        if name not in _LIMIT_NAMES:
            raise ValueError(f"{quoted(name)} is not a limit")
        if value is not None and not (type(value) in (int, float) and value > 0):
            raise ValueError(f"the limit {name!r} is neither a number above 0 nor null")
