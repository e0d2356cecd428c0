"""`patience-fast serve`: its protocol, its methods, its bounds and its endings."""

import io
import json
import os
import queue
import subprocess
import sys
import threading
import time
from dataclasses import replace

import pytest

import patience_fast as pf
from consoles import INTERRUPTIBLE, press_ctrl_c
from patience_fast import _verify_lost
from patience_fast._advice.hint import advise
from patience_fast._cli.serve import methods, protocol, server
from patience_fast._core.players.worker import Worker
from patience_fast._settings import Cancellation, CancelledError, checked_settings
from patience_fast._solve import play
from support import CASES, run_command

MEMORY = 64 << 20
PATIENCE = 60  # seconds, after which a wait has failed
VIEW = CASES / "tables" / "hint-deals-for-ever.txt"
BOOK = CASES / "positions" / "patch-book.txt"
BOOK_MOVES = BOOK.with_suffix(".moves")
EASY = {"game": "patch", "deal": "1"}
HOURS = {"game": "spider", "deal": "1", "effort": 10_000, "max_seconds": None}  # as a hint
PACK = list(map(str, pf.pack(1)))


def request(method, params=None, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def notification(method, params=None):
    return {"jsonrpc": "2.0", "method": method, "params": params}


def encoded(*messages):
    return b"".join(m if isinstance(m, bytes) else f"{json.dumps(m)}\n".encode() for m in messages)


def exchange(*messages, threads=1):
    replies = io.BytesIO()
    server.Server(io.BytesIO(encoded(*messages)), replies, threads, MEMORY).run()
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def result_of(method, **params):
    (reply,) = exchange(request(method, params))
    assert reply.keys() == {"jsonrpc", "id", "result"}, reply
    return reply["result"]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


class Client:
    """Of a server in this process. It takes the server's writes only while `is_reading` is set."""

    def __init__(self, threads):
        theirs, ours = os.pipe()
        self.requests, self.input = os.fdopen(ours, "wb", 0), os.fdopen(theirs, "rb")
        self.replies, self.is_reading = queue.SimpleQueue(), threading.Event()
        self.is_reading.set()
        self.server = server.Server(self.input, self, threads, MEMORY)
        self.thread = threading.Thread(target=self.server.run, daemon=True)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *error):
        self.requests.close()
        self.thread.join(PATIENCE)
        assert not self.thread.is_alive()
        assert self.replies.empty()
        self.input.close()

    def write(self, data):
        assert self.is_reading.wait(PATIENCE)
        self.replies.put(json.loads(bytes(data)))
        return len(data)

    def send(self, *messages):
        self.requests.write(encoded(*messages))

    def reply(self):
        return self.replies.get(timeout=PATIENCE)


@pytest.mark.parametrize(
    ("method", "params", "words"),
    [
        ("games", {}, []),
        ("games", {"word": "tri peaks"}, ["tri", "peaks"]),
        ("deal", {"game": "spider", "deal": 5}, ["spider", 5]),
        ("deal", {"game": "patch", "deal": str(2**64 - 1)}, ["patch", 2**64 - 1]),
        ("deal", {"game": "klondike", "deal": "ms617"}, ["klondike", "ms617"]),
        ("deal", {"game": "patch", "pack": PACK}, ["patch", 1]),
        ("deal", {"position": VIEW.read_text(), "game": None}, [VIEW]),
        (
            "deal",
            {"game": "freecell", "deal": "7", "numbering": "pysol", "format": "fc-solve"},
            ["freecell", 7, "--numbering", "pysol", "--format", "fc-solve"],
        ),
        ("solve", EASY | {"places": True, "max_nodes": None}, ["patch", 1]),
        ("solve", EASY | {"places": True, "max_nodes": 5.0}, ["patch", 1, "--max-nodes", 5]),
        ("solve", EASY | {"steps": True, "shorten": True}, ["patch", 1, "--steps", "--shorten"]),
        (
            "solve",
            EASY | {"shortest": True, "max_nodes": "20K", "places": True},
            ["patch", 1, "--shortest", "--max-nodes", "20K"],
        ),
        (
            "solve",
            {"game": "freecell", "deal": "1", "notation": "standard"},
            ["freecell", 1, "--notation", "standard"],
        ),
        (
            "solve",
            {"game": "double-dot", "deal": "27125020", "max_memory": "1M", "places": True},
            ["double-dot", 27125020, "--max-memory", "1M"],
        ),
        (
            "verify",
            {"position": BOOK.read_text(), "moves": BOOK_MOVES.read_text(), "partial": True},
            [BOOK, "--moves", BOOK_MOVES, "--partial"],
        ),
        (
            "verify",
            {"position": BOOK.read_text(), "moves": BOOK_MOVES.read_text().split()},
            [BOOK, "--moves", BOOK_MOVES],
        ),
        ("verify", EASY | {"moves": BOOK_MOVES.read_text()}, ["patch", 1, "--moves", BOOK_MOVES]),
        ("verify", EASY | {"lost": True}, ["patch", 1, "--lost"]),
        ("verify", EASY | {"deal": "186", "lost": True}, ["patch", 186, "--lost"]),
        (
            "verify",
            EASY | {"deal": "186", "lost": True, "max_nodes": 9},
            ["patch", 186, "--lost", "--max-nodes", 9],
        ),
        (
            "hint",
            EASY | {"effort": 1, "seed": 3, "max_seconds": 600},
            ["patch", 1, "--effort", 1, "--seed", 3, "--max-seconds", 600],
        ),
        (
            "hint",
            {"position": BOOK.read_text(), "moves": BOOK_MOVES.read_text(), "peek": True},
            [BOOK, "--moves", BOOK_MOVES, "--peek"],
        ),
    ],
)
def test_a_result_is_the_commands_json(method, params, words):
    printed = json.loads(run_command(method, *words, "--json").stdout)
    assert result_of(method, **params) | {"seconds": 0} == printed | {"seconds": 0}


def test_solve_leaves_out_places_unless_asked():
    plain, full = result_of("solve", **EASY), result_of("solve", **EASY, places=True)
    assert full.keys() - plain.keys() == {"layout", "places"}


def test_a_game_is_played_through_by_moves():
    first, *rest = solution = result_of("solve", **EASY)["moves"]
    opening = result_of("moves", **EASY, places=True)
    assert opening["moves"] == list(map(str, pf.Patch().deal(1).legal_moves()))
    assert [place["move"] for place in opening["places"]] == opening["moves"]
    later = result_of("moves", **EASY, moves=[first])
    assert later["position"] == result_of("deal", **EASY, moves=first)["position"]
    assert not later["won"]
    assert result_of("verify", position=later["position"], moves=rest)["ok"]
    assert result_of("moves", **EASY, moves=solution)["won"]
    assert len(result_of("solve", **EASY, moves=solution[:-1])["moves"]) == 1


def test_what_was_assumed_is_in_the_result():
    board = str(pf.FreeCell().deal(1)).partition("\n")[2]
    assert "read as freecell" in result_of("deal", position=board)["notes"][0]
    assert '"numbering": "pysol"' in result_of("deal", game="patch", deal="#7")["notes"][0]


@pytest.mark.parametrize(
    ("method", "params", "kind", "message"),
    [
        ("solve", {}, "usage", "give `game` with `deal`"),
        ("solve", ["patch", "1"], "usage", "by name"),
        ("solve", EASY | {"position": "x"}, "usage", "or else `position`"),
        ("solve", {"deal": "1"}, "usage", "which game"),
        ("solve", EASY | {"maxNodes": 1}, "usage", "Did you mean 'max_nodes'?"),
        ("solve", EASY | {"deal": 2**53}, "usage", "in a string"),
        ("solve", EASY | {"deal": "1.5"}, "usage", "a deal number"),
        ("solve", EASY | {"deal": True}, "usage", "not true"),
        ("solve", EASY | {"deal": "-1"}, "out-of-range", "must be from 0"),
        ("solve", EASY | {"game": "pach"}, "unknown-name", "'patch'"),
        ("solve", EASY | {"game": {}}, "usage", "`game` must be a string"),
        ("solve", EASY | {"game": "no-such-file.toml"}, "bad-input", "cannot read"),
        ("solve", EASY | {"shorten": "no"}, "usage", "true or false"),
        ("solve", EASY | {"max_nodes": 1.5}, "usage", "a whole number"),
        ("solve", EASY | {"max_nodes": "lots"}, "usage", "`max_nodes`: 'lots'"),
        ("solve", EASY | {"max_seconds": 0}, "out-of-range", "max_seconds must be above 0"),
        ("solve", EASY | {"max_seconds": "1"}, "usage", "a number"),
        ("solve", EASY | {"max_memory": MEMORY + 1}, "out-of-range", "a larger --max-memory"),
        ("solve", EASY | {"notation": "x"}, "usage", '"cards" or "standard"'),
        ("solve", EASY | {"lines": "rows"}, "usage", "`lines` goes with `position`"),
        ("solve", {"position": VIEW.read_text()}, "unseen-cards", "ask `hint` for a move"),
        ("solve", {"game": "patch", "position": "AS " * 52}, "parse", "a pack as `pack`"),
        ("deal", {"game": "patch", "pack": ["AS"] * 52}, "invalid-position", "AS"),
        ("moves", EASY | {"moves": ["KS-F"]}, "illegal-move", "moves: move 1: KS-F"),
        ("moves", EASY | {"moves": [1]}, "usage", "a list of strings"),
        ("moves", EASY | {"moves": ["deal"] * 30_000}, "usage", "too long"),
        ("verify", EASY, "usage", "give the `moves`"),
        ("verify", EASY | {"moves": [], "max_nodes": 9}, "usage", "goes with `lost`"),
        ("verify", EASY | {"lost": True, "partial": True}, "usage", "not both"),
        ("hint", EASY | {"effort": 0}, "out-of-range", "effort must be from 1"),
        ("cancel", {}, "usage", "give the `id`"),
    ],
)
def test_bad_parameters(method, params, kind, message):
    (reply,) = exchange(request(method, params, id="x"))
    error = reply["error"]
    assert (reply["id"], error["code"], error["data"]) == ("x", -32602, {"kind": kind})
    assert message in error["message"]


def test_no_value_of_any_parameter_is_an_internal_error():
    values = [True, -1, 1e300, 10**400, "", "\ud800\0", "-", [], [[]], {}]
    quick = {"hint": {"max_seconds": 0.001}, "verify": {"moves": ""}}
    replies = exchange(
        *(
            request(name, EASY | {"deal": "186"} | quick.get(name, {}) | {parameter: value})
            for name, method in methods.METHODS.items()
            for parameter in method.parameters
            for value in values
            if (name, parameter) != ("hint", "max_seconds")
        )
    )
    assert {reply["error"]["code"] for reply in replies if "error" in reply} == {-32602}


@pytest.mark.parametrize(
    ("line", "code", "id"),
    [
        (b"solve patch 1\n", -32700, None),
        (b'{"jsonrpc": "2.0", "id": 1,\n', -32700, None),
        (b'"\xff"\n', -32700, None),
        ("[1]\r".encode("utf-16") + b"\n", -32700, None),
        (b'{"jsonrpc": "2.0", "id": NaN, "method": "games"}\n', -32700, None),
        (b"9" * 5000 + b"\n", -32700, None),
        (b"[" * 500_000 + b"\n", -32700, None),
        (b" " * protocol.MAX_LINE_BYTES + b"\n", -32600, None),
        (b"x" * (3 * protocol.MAX_LINE_BYTES + 7) + b"\n", -32600, None),
        (b'{"jsonrpc": "2.0", "id": 1e999, "method": "games"}\n', -32600, None),
        ([], -32600, None),
        ([1] * (protocol.MAX_BATCH + 1), -32600, None),
        (7, -32600, None),
        ({"id": 5, "method": "games"}, -32600, 5),
        ({"jsonrpc": "2.0", "method": 1, "params": "bar"}, -32600, None),
        (request("games", "bar"), -32600, 1),
        (request("games", id=True), -32600, None),
        (request("solve", EASY) | {"max_nodes": 5}, -32600, 1),
        (request("slove", id=None), -32601, None),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_the_server_goes_on_after_a_bad_line(line, code, id):
    bad, good = exchange(line, request("deal", EASY, id=2))
    assert (bad["jsonrpc"], bad["id"], bad["error"]["code"]) == ("2.0", id, code)
    assert good["result"]["game"] == "patch"


def test_lines_as_editors_and_shells_write_them():
    line = encoded(request("deal", EASY)).strip()
    longest = line.ljust(protocol.MAX_LINE_BYTES - 1) + b"\n"
    replies = exchange(b"\xef\xbb\xbf" + line + b"\r\n", b"\n \r\n", longest, line)
    assert ["result" in reply for reply in replies] == [True] * 3


def test_batches_and_notifications():
    silent = [notification("solve", EASY), notification("slove"), notification("cancel", {"x": 1})]
    batch = [request("solve", EASY, "a"), 1, *silent, request("deal", EASY, 2), request("x", id=3)]
    (replies,) = exchange(*silent, silent, batch, threads=2)
    assert len(replies) == 4
    outcomes = {reply["id"]: reply.get("error", {}).get("code") for reply in replies}
    assert outcomes == {"a": None, None: -32600, 2: None, 3: -32601}


def test_every_request_is_answered_before_the_end(monkeypatch):
    monkeypatch.setattr(server, "MAX_UNANSWERED", 3)
    asked = [request("solve", {"game": "patch", "deal": deal}, deal) for deal in range(200)]
    verdicts = {reply["id"]: reply["result"]["verdict"] for reply in exchange(*asked, threads=4)}
    assert verdicts == {deal: str(pf.solve(pf.Patch().deal(deal)).verdict) for deal in range(200)}


def test_a_bug_costs_only_its_own_request(monkeypatch):
    monkeypatch.setattr(methods, "play", lambda *_: 1 / 0)
    failed, answered = exchange(request("solve", EASY), request("verify", EASY | {"moves": []}))
    assert failed["error"]["code"] == -32603
    assert "result" in answered


def cancelled(settings):
    cancellation = Cancellation()
    cancellation.set()
    return replace(settings, cancellation=cancellation)


def test_cancellation_stops_the_core():
    position, settings = pf.DoubleDot().deal(27125020), checked_settings(max_nodes=200_000)
    assert play(position, settings).nodes == 200_000
    assert Worker(cancelled(settings)).play_position(position)[2] < 50_000
    with pytest.raises(CancelledError):
        play(position, cancelled(settings))


def test_cancellation_stops_the_check_of_a_loss(monkeypatch):
    position, settings = pf.Patch().deal(186), checked_settings()
    lost = play(position, settings)
    monkeypatch.setattr(_verify_lost, "play", lambda *_: lost)  # so that the checker is reached
    assert _verify_lost.check_loss(position, settings).status == "confirmed"
    assert _verify_lost.check_loss(position, cancelled(settings)).nodes == 0


def test_a_cancelled_hint_spoils_no_later_one():
    position, settings = pf.Klondike().deal(77), checked_settings("fair", effort=1, seed=77)
    assert advise(position, False, cancelled(settings)).best is None
    assert advise(position, False, settings).best is not None


def test_cancelling_frees_the_thread():
    with Client(threads=1) as client:
        client.send(request("hint", HOURS, "running"))
        wait_until(lambda: client.server._running)
        client.send(request("hint", HOURS, "waiting"), request("solve", EASY, "last"))
        client.send(request("deal", EASY, "quick"))
        assert client.reply()["id"] == "quick"
        client.send(request("cancel", {"id": "waiting"}), request("cancel", {"id": "quick"}))
        reply = client.reply()
        assert (reply["id"], reply["error"]["code"]) == ("waiting", -32800)
        assert [client.reply()["result"]["cancelled"] for _ in range(2)] == [True, False]
        client.send(notification("cancel", {"id": "running"}))
        assert client.reply()["error"]["data"]["kind"] == "cancelled"
        assert client.reply()["result"]["verdict"] == "won"


def test_requests_run_side_by_side():
    with Client(threads=2) as client:
        client.send([request("hint", HOURS, 1), request("deal", EASY, 2)])
        client.send(request("solve", EASY, 3))
        assert client.reply()["id"] == 3
        client.send(notification("cancel", {"id": 1}))
        assert {reply["id"] for reply in client.reply()} == {1, 2}


@pytest.mark.parametrize("lines", [{"MAX_UNANSWERED": 2}, {"MAX_UNANSWERED_BYTES": 350}], ids=str)
def test_reading_pauses_for_a_client_that_does_not_read(monkeypatch, lines):
    monkeypatch.setattr(server, *next(iter(lines.items())))
    with Client(threads=1) as client:
        client.is_reading.clear()
        client.send(*(request("solve", EASY, id) for id in range(20)))
        wait_until(lambda: len(client.server._waiting) >= 2)
        time.sleep(0.05)
        assert len(client.server._waiting) <= 3
        client.is_reading.set()
        assert [client.reply()["id"] for _ in range(20)] == list(range(20))


def test_it_ends_rather_than_hold_games_without_end(monkeypatch):
    monkeypatch.setattr(server, "MAX_GAMES", 0)
    with pytest.raises(MemoryError, match="different games"):
        exchange(request("deal", EASY))


class TestProcess:
    @pytest.fixture
    def start(self):
        started = []

        def start(*program, **options):
            words = [sys.executable, *(program or ["-m", "patience_fast"]), "serve"]
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            started.append(subprocess.Popen(words, bufsize=0, **pipes | options))
            return started[-1]

        yield start
        for process in started:
            with process:
                process.kill()

    def test_replies_are_plain_whatever_the_encoding_and_whoever_prints(self, start):
        program = (
            "from patience_fast._cli import main; from patience_fast._cli.serve import methods\n"
            "methods.play = lambda *args, play=methods.play: print('noise') or play(*args)\nmain()"
        )
        process = start("-c", program, env=os.environ | {"PYTHONIOENCODING": "utf-16"})
        line = json.dumps(request("solve", EASY, id="\u65e5"), ensure_ascii=False).encode()
        replies, printed = process.communicate(line, PATIENCE)
        assert process.returncode == 0
        assert replies.isascii()
        assert replies.endswith(b"}\n")
        assert json.loads(replies)["id"] == "\u65e5"
        assert printed.decode("utf-16").strip() == "noise"

    def test_it_ends_quietly_when_nobody_is_left_to_read(self, start):
        process = start()
        process.stdout.close()
        process.stdin.write(encoded(request("hint", HOURS), request("deal", EASY)))
        assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == b""

    @pytest.mark.parametrize("is_blocked", [False, True])
    def test_ctrl_c(self, start, is_blocked):
        process = start(**INTERRUPTIBLE)
        process.stdin.write(encoded(request("hint", HOURS, "long"), request("deal", EASY)))
        if is_blocked:
            process.stdin.write(encoded(*[request("games")] * 50))  # more than a pipe holds
        assert json.loads(process.stdout.readline())["id"] == 1
        if is_blocked:
            process.stdout.read(1)
        press_ctrl_c(process)
        assert process.wait(PATIENCE) == 130
        assert process.stderr.read().splitlines() == [b"Error: interrupted"]
        if not is_blocked:
            assert json.loads(process.stdout.read())["error"]["code"] == -32800
