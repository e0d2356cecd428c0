"""Timing the workload against a calibration loop."""

import sys
from collections.abc import Callable
from math import inf
from time import perf_counter, process_time

from patience_fast._benchmark.report import Measure, Report
from patience_fast._benchmark.workload import TASKS
from patience_fast._core.position.timing import calibration_loop

_CALIBRATION_ROUNDS = 4_000_000
_MOST_PASSES = 4
# Windows counts CPU time in steps of 16 ms, longer than the calibration loop.
_clock = perf_counter if sys.platform == "win32" else process_time


def measure_workload(repeats: int, looks_slow: Callable[[Report], bool]) -> Report:
    """Noise only ever adds time, so each time is the best of its repeats.

    While the report `looks_slow` it gets more repeats: a real slowdown outlasts a noisy spell.
    """
    work = {task: task.run() for task in TASKS}  # which also warms up
    best = dict.fromkeys(TASKS, inf)
    loop = inf
    for _ in range(_MOST_PASSES):
        for task in TASKS * repeats:
            loop = min(loop, _seconds(lambda: calibration_loop(_CALIBRATION_ROUNDS)))
            best[task] = min(best[task], _seconds(task.run))
        measures = []
        for task, (units, nodes) in work.items():
            rate = units / best[task]
            measures.append(Measure(task.name, task.size, task.unit, nodes, rate, rate * loop))
        report = Report(tuple(measures))
        if not looks_slow(report):
            break
    return report


def _seconds(work: Callable[[], object]) -> float:
    started = _clock()
    work()
    return _clock() - started
