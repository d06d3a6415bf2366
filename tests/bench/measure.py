"""Running commands, timing them, and printing what was found."""
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

HONE = os.environ.get("HONE", str(Path(__file__).resolve().parents[2] / "bin/hone"))
NOWHERE = Path(os.devnull)


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def run(*command: object, into: Path = NOWHERE) -> float:
    """The seconds that a command took. Its failure ends the benchmark."""
    words = [str(word) for word in command]
    with open(into, "wb") as output:
        start = time.perf_counter()
        done = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"{done.stderr}exit {done.returncode} from: {' '.join(words)}")
    return seconds


def hone(*arguments: object, into: Path = NOWHERE) -> float:
    return run(HONE, *arguments, into=into)


def usage(*command: object, into: Path = NOWHERE) -> Usage:
    """Peak memory comes from GNU time, since a direct child would be charged with this process's own."""
    with tempfile.NamedTemporaryFile("r") as report:
        seconds = run("time", "--format=%M", f"--output={report.name}", *command, into=into)
        return Usage(seconds, int(report.read()) / 1024)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="hone-bench-") as name:
        yield Path(name)


def read_rows(path: Path) -> list[dict[str, str]]:
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def show(cells: Sequence[object], first_width: int = 24, width: int = 11) -> None:
    """One row of a table, with numbers to three figures."""
    texts = [f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell) for cell in cells]
    print(texts[0].ljust(first_width) + "".join(text.rjust(width) for text in texts[1:]), flush=True)


def compare(work: str, ours: float, theirs: float, unit: str, target: str = "") -> None:
    """A row under COMPARISON. Less is better in every unit, so a ratio above 1 is in hone's favour."""
    show([work, ours, theirs, unit, theirs / ours, target], first_width=58)


COMPARISON = ["work, and peer", "hone", "peer", "unit", "ratio", "target"]
