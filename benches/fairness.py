#!/usr/bin/env python3
"""Count right verdicts on an overloaded machine: python3 benches/fairness.py [JUDGE].

Programs use 60% of a limit, or 150%, with -j at four times the cores. Those that use time
run beside 15 busy processes for each core.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RUNS = 200
# Under this load, 60% of it takes longer than the wall limit.
CPU_SECONDS = 0.2
BUSY_PER_CORE = 15
MEMORY_MIB = 64
# Fixed work, not a loop on the clock, so that contention can inflate the time it takes.
SPIN = """#include <stdio.h>
int main(void) {
    unsigned long steps, x = 1;
    if (scanf("%lu", &steps) != 1) return 1;
    while (steps--) x = x * x % 1000003 + steps;
    return x == 0;
}"""
FILL = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    long bytes;
    if (scanf("%ld", &bytes) != 1) return 1;
    volatile char *memory = malloc(bytes);
    for (long i = 0; i < bytes; i += 4096) memory[i] = 1;
}"""


def judge(
    binary: str, source: str, amount: float, runs: int
) -> list[tuple[str, float]]:
    """The verdict and CPU seconds of each run of `source` on the input `amount`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cases").mkdir()
        (folder / "main.c").write_text(source)
        for run in range(runs):
            (folder / f"cases/{run}.in").write_text(f"{int(amount)}\n")
            (folder / f"cases/{run}.out").touch()
        command = [binary, "test", "main.c", "--cases", "cases", "--json", "-", "-q"]
        command += [
            "--time-limit",
            f"{CPU_SECONDS}s",
            "--memory-limit",
            f"{MEMORY_MIB}MiB",
        ]
        command += ["-j", str(4 * len(os.sched_getaffinity(0)))]
        report = subprocess.run(
            command, cwd=folder, capture_output=True, check=False
        ).stdout
    cases = json.loads(report)["submissions"][0]["cases"]
    return [(case["verdict"], case["cpu_ms"] / 1000) for case in cases]


@contextmanager
def busy_processes(count: int) -> Iterator[None]:
    """Each has its own session, since the kernel may share out the cores by sessions."""
    loop = ["sh", "-c", "while :; do :; done"]
    processes = [subprocess.Popen(loop, start_new_session=True) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def main() -> int:
    binary = str(
        Path(sys.argv[1] if len(sys.argv) > 1 else "target/release/judge").resolve()
    )
    trial_steps = 20_000_000
    trial_seconds = min(judge(binary, SPIN, trial_steps, 1)[0][1] for _ in range(5))
    busy = BUSY_PER_CORE * len(os.sched_getaffinity(0))
    limits = [
        ("time", SPIN, trial_steps * CPU_SECONDS / trial_seconds, "TLE", busy),
        ("memory", FILL, MEMORY_MIB << 20, "MLE", 0),
    ]
    wrong = 0
    for name, source, limit, failure, others in limits:
        for share, expected in [(0.6, "AC"), (1.5, failure)]:
            with busy_processes(others):
                runs = judge(binary, source, limit * share, RUNS)
            right = sum(verdict == expected for verdict, _ in runs)
            print(f"{share} times the {name} limit: {right} of {RUNS} {expected}")
            wrong += RUNS - right
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
