"""Runs on disk: writing, loading, refusing, merging and retrying."""

import csv
import errno
import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow.parquet import read_metadata

import patience_fast as pf
from patience_fast._bulk.method import Method
from patience_fast._bulk.rows import Rows
from patience_fast._bulk.spec import checked_spec
from patience_fast._bulk.store.files import RunFiles
from patience_fast._core.batch.columns import format_csv, parse_csv
from support import link_to, run_command

GOLDEN = Path(__file__).parent / "golden"
HARD = "patch:runs=false"
DEALS = range(1, 601)


@pytest.fixture(params=["run.csv", "run.parquet"])
def out(request, tmp_path):
    return tmp_path / request.param


def meta_path(path):
    return path.with_name(path.name + ".meta.json")


def edit_meta(path, **changes):
    meta_path(path).write_text(json.dumps(json.loads(meta_path(path).read_text()) | changes))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def frame_of(path):
    return pd.read_csv(path) if path.suffix == ".csv" else pd.read_parquet(path)


def assert_holds(frame, run):
    assert list(frame.columns) == ["deal", "verdict", "length", "nodes"]
    assert frame["deal"].tolist() == run.deals.tolist()
    assert frame["verdict"].tolist() == [str(pf.Verdict(code)) for code in run.verdicts.tolist()]
    assert frame["length"].tolist() == run.lengths.tolist()
    assert frame["nodes"].tolist() == run.nodes.tolist()


def forbid_play(monkeypatch):
    monkeypatch.setattr("patience_fast._bulk.executor.ThreadExecutor.start", None)


ROW = st.tuples(
    st.integers(0, 2**64 - 1),
    st.sampled_from(pf.Verdict),
    st.integers(0, 2**31 - 1),
    st.integers(0, 2**64 - 1),
)


@given(st.lists(ROW, max_size=8), st.integers(0, 400))
def test_csv_is_written_as_python_would_and_read_to_the_last_whole_line(table, cut):
    rows, back = Rows.blank(len(table)), Rows.blank(len(table))
    for index, row in enumerate(table):
        for column, value in zip(rows.columns, row, strict=True):
            column[index] = int(value)
    text = format_csv(rows.columns)
    assert text.decode() == "".join(",".join(map(str, row)) + "\n" for row in table)
    count, size = parse_csv(text[:cut], back.columns)
    assert (count, size) == (text[:cut].count(b"\n"), text[:cut].rfind(b"\n") + 1)
    assert format_csv(back[:count].columns) == text[:size]


@pytest.mark.parametrize(
    "line",
    [f"{2**64},won,1,1", f"1,won,{2**31},1", "1,wonn,1,1", "1,won,,1", "-1,won,1,1", "1,won,1,1,1"],
)
def test_a_bad_line_of_csv_is_not_read(line):
    assert parse_csv(f"{line}\n".encode(), Rows.blank(1).columns) == (0, 0)


def test_a_run_is_read_back_by_load_and_by_pandas(out):
    deals = [*DEALS, 2**64 - 1]
    run = pf.simulate(HARD, deals, max_nodes=1000, seed=2**64 - 1, out=out)
    assert min(run.won, run.lost, run.unknown) > 0
    assert pf.load(out) == run == pf.simulate(HARD, deals, max_nodes=1000, seed=2**64 - 1)
    assert_holds(frame_of(out), run)
    assert sorted(out.parent.iterdir()) == [out, meta_path(out)]
    meta = json.loads(meta_path(out).read_text())
    assert (meta["format"], meta["game"], meta["complete"]) == (1, HARD, True)
    assert meta["limits"] == {"max_nodes": 1000, "max_seconds": None, "max_memory": 256 << 20}
    assert meta["deals"] == {"count": 601, "list": f"1-600,{2**64 - 1}"}


def test_an_empty_run_is_stored(out):
    assert pf.simulate("patch", [], out=out) == pf.load(out)
    assert len(frame_of(out)) == 0


def test_a_finished_run_is_not_played_again(out, monkeypatch):
    run = pf.simulate("patch", DEALS, out=out)
    before = contents(out.parent)
    forbid_play(monkeypatch)
    assert pf.simulate("patch", np.array(DEALS), threads=1, out=out) == run
    assert contents(out.parent) == before


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"game": HARD}, "game is 'patch', not 'patch:runs=false'"),
        ({"deals": range(1, 11)}, "deals '1-600', not deals '1-10'"),
        ({"deals": range(1, 1200, 2)}, "in steps of 2"),
        ({"deals": [pf.pack(1)]}, "numbering is 'native', not 'packs'"),
        ({"player": "random"}, "player is 'solver', not 'random'"),
        ({"seed": 1}, "seed is '0', not '1'"),
        ({"numbering": "ms"}, "numbering"),
        ({"max_nodes": None}, "max_nodes is 50000000, not none"),
        ({"shorten": True}, "shorten"),
    ],
)
def test_a_different_run_is_refused_with_the_reason(tmp_path, change, reason):
    arguments = {"game": "patch", "deals": DEALS, "out": tmp_path / "run.csv"}
    pf.simulate(**arguments)
    before = contents(tmp_path)
    with pytest.raises(pf.RunFileError, match=reason):
        pf.simulate(**arguments | change)
    assert contents(tmp_path) == before
    assert pf.simulate(**arguments | change, overwrite=True) == pf.load(arguments["out"])


def test_other_packs_another_effort_and_a_changed_player_are_refused(tmp_path):
    def player(view, moves):
        return moves[choice]

    out = tmp_path / "run.csv"
    for first, second, reason in (
        ({"deals": [pf.pack(1)]}, {"deals": [pf.pack(2)]}, "packs with the digest"),
        ({"player": "fair", "effort": 1}, {"player": "fair", "effort": 2}, "effort is 1, not 2"),
        ({"player": player}, {"player": player}, "makes other moves"),
    ):
        choice = 0
        pf.simulate(**{"game": "patch", "deals": [1]} | first, out=out, overwrite=True)
        choice = -1
        with pytest.raises(pf.RunFileError, match=reason):
            pf.simulate(**{"game": "patch", "deals": [1]} | second, out=out)


def test_another_search_is_refused_but_still_loads(out):
    run = pf.simulate("patch", DEALS, out=out)
    edit_meta(out, search="0123456789abcdef")
    with pytest.raises(pf.RunFileError, match="different search"):
        pf.simulate("patch", DEALS, out=out)
    assert pf.load(out) == run


def test_the_signature_follows_the_search_and_not_the_limits():
    method = checked_spec("patch", ()).method
    assert checked_spec("patch", (), max_nodes=5, seed=3).method.signature() == method.signature()
    unpruned = replace(method, settings=replace(method.settings, pruning=0))
    players = [checked_spec("patch", (), player).method for player in ("random", "greedy", "fair")]
    assert len({each.signature() for each in (method, unpruned, *players)}) == 5


def test_somebody_elses_file_is_left_alone(out):
    out.write_text("precious")
    with pytest.raises(pf.RunFileError, match="--overwrite"):
        pf.simulate("patch", DEALS, out=out)
    with pytest.raises(pf.RunFileError, match=r"meta\.json"):
        pf.load(out)
    assert contents(out.parent) == {out.name: b"precious"}


def test_a_deleted_table_is_played_again(out):
    run = pf.simulate("patch", DEALS, out=out)
    out.unlink()
    assert pf.simulate("patch", DEALS, out=out) == pf.load(out) == run


@pytest.mark.parametrize("by_link", [False, True])
def test_a_second_writer_is_refused(out, by_link):
    path = link_to(out, out.with_stem("link")) if by_link else out
    with RunFiles.named(out).locked(), pytest.raises(pf.RunFileError, match="another run is writ"):
        pf.simulate("patch", DEALS, out=path, overwrite=True)
    assert not out.exists()


@pytest.mark.parametrize("name", ["run.txt", "run", "missing/run.csv", "folder.csv"])
def test_a_bad_place_to_write_is_refused(tmp_path, name):
    (tmp_path / "folder.csv").mkdir()
    result = run_command("simulate", "patch", "--deals", 1, "--out", tmp_path / name)
    assert (result.exit_code, str(Path(name)) in result.stderr) == (2, True)


def test_a_missing_extra_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "patience_fast._bulk.store.parquet", raising=False)
    result = run_command("simulate", "patch", "--deals", 1, "--out", tmp_path / "run.parquet")
    assert (result.exit_code, 'pip install ".[parquet]"' in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda lines: lines[:-1], "599 of its 600 rows"),
        (lambda lines: [*lines, lines[-1]], "more than its 600 rows"),
        (lambda lines: [lines[0], *reversed(lines[1:])], "not those"),
        (lambda lines: [*lines[:9], b"nine\n", *lines[10:]], "line 10 is not a whole row: 'nine'"),
        (lambda lines: lines[1:], "first line"),
    ],
)
def test_a_changed_csv_is_noticed(tmp_path, change, reason):
    out = tmp_path / "run.csv"
    pf.simulate("patch", DEALS, out=out)
    out.write_bytes(b"".join(change(out.read_bytes().splitlines(keepends=True))))
    with pytest.raises(pf.RunFileError, match=reason):
        pf.load(out)


def test_windows_line_ends_are_no_damage(tmp_path):
    out = tmp_path / "run.csv"
    run = pf.simulate("patch", DEALS, out=out)
    out.write_bytes(out.read_bytes().replace(b"\n", b"\r\n"))
    assert pf.load(out) == run


@pytest.mark.parametrize(
    "options",
    [
        {"sep": ";", "encoding": "utf-8-sig", "lineterminator": "\r\n"},
        {"sep": "\t", "encoding": "utf-16"},
        {"sep": " ", "index": True, "index_label": False, "quoting": csv.QUOTE_NONNUMERIC},
        {"quoting": csv.QUOTE_ALL, "lineterminator": "\r"},
        {"quoting": csv.QUOTE_NONNUMERIC, "quotechar": "'", "index": True},
        {"columns": ["verdict", "nodes", "deal", "length"]},
    ],
)
def test_a_finished_csv_may_be_saved_again_in_any_dialect(tmp_path, options):
    out = tmp_path / "run.csv"
    run = pf.simulate(HARD, [*DEALS, 2**64 - 1], max_nodes=300, out=out)
    frame = pd.read_csv(out)
    frame.assign(length=frame["length"] + 1).to_csv(out, **{"index": False} | options)
    with pytest.raises(pf.RunFileError, match="not those"):
        pf.load(out)
    frame.to_csv(out, **{"index": False} | options)
    assert pf.load(out) == run
    retried = pf.simulate(HARD, max_nodes=3000, out=out, retry_unknown=True)
    assert retried == pf.simulate(HARD, run.deals, max_nodes=3000)


@pytest.mark.parametrize(
    "change",
    [
        str.rstrip,
        lambda text: text.replace(",", ", "),
        lambda text: f"sep=|\n{text.replace(',', '|')}\n",
    ],
)
def test_an_editors_habits_are_no_damage(tmp_path, change):
    out = tmp_path / "run.csv"
    run = pf.simulate("patch", DEALS, out=out)
    out.write_text(change(out.read_text()))
    assert pf.load(out) == run


def test_fastparquet_reads_a_run_and_saves_it_again(tmp_path):
    fastparquet = pytest.importorskip("fastparquet")
    out = tmp_path / "run.parquet"
    run = pf.simulate(HARD, range(5000), max_nodes=300, out=out)
    with out.open("rb") as file:
        frame = fastparquet.ParquetFile(file).to_pandas()
    assert_holds(frame, run)
    fastparquet.write(out, frame)
    assert pf.load(out) == run


def test_parquet_may_be_saved_again_with_other_types(tmp_path):
    out = tmp_path / "run.parquet"
    run = pf.simulate(HARD, DEALS, max_nodes=300, out=out)
    pd.read_parquet(out).astype({"verdict": object, "deal": int, "length": int}).to_parquet(out)
    assert pf.load(out) == run


def test_parquet_has_only_the_encodings_that_every_reader_knows(tmp_path):
    pf.simulate("patch", DEALS, out=tmp_path / "run.parquet")
    columns = read_metadata(tmp_path / "run.parquet").row_group(0).to_dict()["columns"]
    encodings = {encoding for column in columns for encoding in column["encodings"]}
    assert encodings == {"PLAIN", "RLE", "RLE_DICTIONARY"}


def test_a_file_system_without_locks_is_written_with_a_warning(out, monkeypatch):
    def lock(*_, **__):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("filelock.lock_descriptor", lock)
    result = run_command("simulate", "patch", "--deals", "1-600", "--out", out)
    assert (result.exit_code, result.stderr.startswith("Warning: ")) == (0, True)
    assert "without locks" in result.stderr
    assert pf.load(out) == pf.simulate("patch", DEALS)
    assert sorted(out.parent.iterdir()) == [out, meta_path(out)]


def test_a_cut_table_is_noticed(out):
    pf.simulate("patch", DEALS, out=out)
    out.write_bytes(out.read_bytes()[:-50])
    with pytest.raises(pf.RunFileError, match="damaged"):
        pf.load(out)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "later release"),
        ({"totals": {}}, "'won' is missing"),
        ({"seed": 0}, "'seed'"),
        ({"limits": {"max_nodes": "1M"}}, "'max_nodes' is neither a number"),
        ({"limits": {"max_memory": [1]}}, "'max_memory' is neither a number"),
        ({"limits": {"retries": 5}}, "'retries' is not a limit"),
        ({"retries": [{"limits": {"max_nodes": "9"}, "search": ""}]}, "neither a number"),
        ({"retries": [{"limits": {}, "search": 5}]}, "'retries'"),
        ({"seconds": 10**400}, "'seconds'"),
        ({"deals": {"count": 5}}, "do not add up"),
    ],
)
def test_a_bad_meta_file_is_named(tmp_path, change, reason):
    pf.simulate("patch", DEALS, out=tmp_path / "run.csv")
    edit_meta(tmp_path / "run.csv", **change)
    with pytest.raises(pf.RunFileError, match=reason):
        pf.load(tmp_path / "run.csv")


@pytest.mark.parametrize("name", ["retried.csv", "retried.parquet"])
def test_format_1_loads(name):
    run = pf.load(GOLDEN / name)
    assert (str(run.game), run.player, run.seed, run.numbering) == (HARD, "solver", 7, "native")
    assert run.deals.tolist() == [*range(1, 41), 2**64 - 1]
    assert_holds(pd.read_csv(GOLDEN / "retried.csv"), run)


@pytest.mark.parametrize("name", ["unfinished.csv", "unfinished.parquet"])
def test_format_1_loads_unfinished(name):
    with pytest.warns(UserWarning, match="not finished: 20 of 100 deals"):
        run = pf.load(GOLDEN / name)
    assert_holds(pd.read_csv(GOLDEN / "unfinished.csv"), run)


def test_merged_runs_are_the_unbroken_run(out, monkeypatch):
    whole = pf.simulate("patch", DEALS)
    first, last = out.with_name("first.csv"), out.with_name("last.parquet")
    pf.simulate("patch", range(1, 201), out=first)
    pf.simulate("patch", range(401, 601), out=last)
    assert pf.merge([last, pf.simulate("patch", range(201, 401)), pf.load(first)], out=out) == whole
    forbid_play(monkeypatch)
    assert pf.simulate("patch", DEALS, out=out) == whole


def test_the_merge_command(tmp_path):
    paths = [tmp_path / name for name in ("odd.csv", "even.csv", "all.csv")]
    for first, path in enumerate(paths[:2], 1):
        pf.simulate("patch", range(first, 3001, 2), out=path)
    result = run_command("merge", *paths[:2], "--out", paths[2], "--json")
    assert json.loads(result.stdout)["won"] == pf.simulate("patch", range(1, 3001)).won
    assert sorted(pf.load(paths[2]).deals.tolist()) == list(range(1, 3001))
    before = contents(tmp_path)
    assert run_command("merge", *paths[:2], "--out", paths[0], "--overwrite").exit_code == 2
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        ({"deals": range(100, 200)}, "deal 100 is in both run 1 and run 2"),
        ({"deals": [500, 7, 300]}, "deal 7 is in both"),
        ({"deals": [500, 500]}, "deal 500 is in run 2 twice"),
        ({"deals": [500], "max_nodes": 99}, "max_nodes is 99"),
        ({"deals": [500], "player": "greedy"}, "player is 'greedy'"),
        ({"deals": [pf.pack(1)]}, "packs"),
    ],
)
def test_overlaps_and_mismatches_do_not_merge(second, reason):
    with pytest.raises(pf.PatienceError, match=reason):
        pf.merge([pf.simulate("patch", range(1, 101)), pf.simulate("patch", **second)])


def test_other_searches_and_unfinished_runs_do_not_merge(out):
    pf.simulate("patch", DEALS, out=out)
    edit_meta(out, search="0123456789abcdef")
    with pytest.raises(pf.PatienceError, match="search signature"):
        pf.merge([out, pf.simulate("patch", [700])])
    with pytest.raises(pf.RunFileError, match="not finished"):
        pf.merge([GOLDEN / "unfinished.csv"])


def test_a_retry_plays_only_the_unknown_deals(out, monkeypatch):
    first = pf.simulate(HARD, DEALS, max_nodes=300, out=out)
    higher = pf.simulate(HARD, DEALS, max_nodes=3000)
    assert first.unknown > higher.unknown
    played, make_job = [], Method.job

    def job(method, chunk):
        played.extend(chunk.numbers().tolist())
        return make_job(method, chunk)

    monkeypatch.setattr(Method, "job", job)
    for _ in range(2):  # the second time, there is nothing to do
        assert pf.simulate(HARD, max_nodes=3000, out=out, retry_unknown=True) == higher
    assert played == first.deals[first.verdicts == -1].tolist()
    assert pf.load(out) == higher
    assert sorted(out.parent.iterdir()) == [out, meta_path(out)]
    assert json.loads(meta_path(out).read_text())["retries"][0]["limits"]["max_nodes"] == 3000


def test_a_retry_of_packs_needs_them_again(out):
    packs = np.array([pf.pack(deal) for deal in range(200)])
    assert pf.simulate(HARD, packs, max_nodes=300, out=out).unknown
    with pytest.raises(pf.RunFileError, match="give them again"):
        pf.simulate(HARD, out=out, retry_unknown=True)
    with pytest.raises(pf.RunFileError, match="digest"):
        pf.simulate(HARD, packs[::-1], out=out, retry_unknown=True)
    retried = pf.simulate(HARD, packs, max_nodes=3000, out=out, retry_unknown=True)
    assert retried == pf.simulate(HARD, packs, max_nodes=3000)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ((HARD, "--max-nodes", 300), "raise one of these limits"),
        ((HARD, "--max-nodes", 200), "raise one of these limits"),
        (("patch",), "game is"),
        ((HARD, "--deals", "1-5"), "deals '1-600'"),
    ],
)
def test_a_retry_changes_only_limits_and_upwards(tmp_path, words, reason):
    pf.simulate(HARD, DEALS, max_nodes=300, out=tmp_path / "run.csv")
    before = contents(tmp_path)
    result = run_command("simulate", *words, "--out", tmp_path / "run.csv", "--retry-unknown")
    assert (result.exit_code, reason in result.stderr) == (2, True)
    assert contents(tmp_path) == before


def test_an_older_run_is_retried_by_this_search(tmp_path):
    shutil.copytree(GOLDEN, tmp_path, dirs_exist_ok=True)
    before = pf.load(tmp_path / "retried.csv")
    after = pf.simulate(HARD, seed=7, out=tmp_path / "retried.csv", retry_unknown=True)
    decided = before.verdicts != -1
    assert before.unknown > after.unknown == 0
    assert after.nodes[decided].tolist() == before.nodes[decided].tolist()
    with pytest.raises(pf.RunFileError, match="not finished"):
        pf.simulate("patch", out=tmp_path / "unfinished.csv", retry_unknown=True)


def test_a_stored_precision_needs_no_second_pilot(out, monkeypatch):
    words = ("simulate", "patch", "--precision", "1%", "--out", out, "--json")
    answer = run_command(*words).stdout
    assert json.loads(meta_path(out).read_text())["precision"]["half_width"] == 0.01
    forbid_play(monkeypatch)
    assert json.loads(run_command(*words).stdout) | {"seconds": 0} == json.loads(answer) | {
        "seconds": 0
    }
