"""Running commands, timing them, and printing what was found as Markdown tables."""
import argparse
import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

HONE = os.environ.get("HONE", str(Path(__file__).resolve().parents[2] / "bin/hone"))
NOWHERE = Path(os.devnull)


class Clock:
    by_cpu = False

    @classmethod
    def now(cls) -> float:
        if not cls.by_cpu:
            return time.perf_counter()
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def start(parser: argparse.ArgumentParser, parts: Collection[str]) -> argparse.Namespace:
    """Adds the options that every benchmark has, reads them, and says how times are taken."""
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}")
    parser.add_argument("--cpu", action="store_true", help="count CPU seconds, for a machine that is not idle")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part is called {unknown.pop()}")
    Clock.by_cpu = options.cpu
    if options.cpu:
        threadpool_limits(1)  # a peer's idle threads spin, which would count against it
    warnings.simplefilter("ignore")
    cores = len(os.sched_getaffinity(0))
    print(parser.description)
    print("Times are CPU seconds, of all threads." if options.cpu else f"Times are wall seconds, on {cores} cores.")
    return options


def timed(work: Callable[[], object]) -> float:
    began = Clock.now()
    work()
    return Clock.now() - began


def run(*command: object, into: Path = NOWHERE) -> float:
    """The seconds that a command took. Its failure ends the benchmark."""
    words = [str(word) for word in command]
    with open(into, "wb") as output:
        began = Clock.now()
        done = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE, text=True)
        seconds = Clock.now() - began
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


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="hone-bench-") as name:
        yield Path(name)


def read_rows(path: Path) -> list[dict[str, str]]:
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def rounded(number: float, figures: int = 3) -> str:
    return f"{float(f'{number:.{figures}g}'):g}"


class Printout:
    """A table whose rows appear as they are measured."""

    def __init__(self, *titles: str, first_width: int = 24, width: int = 6) -> None:
        self.widths = [first_width, *(max(width, len(title)) for title in titles[1:])]
        print()
        self.row(*titles)
        self.row("-" * first_width, *("-" * (width - 1) + ":" for width in self.widths[1:]))

    def row(self, *cells: object) -> None:
        first, *rest = (rounded(cell) if isinstance(cell, float) else str(cell) for cell in cells)
        texts = [first.ljust(self.widths[0]), *(text.rjust(width) for text, width in zip(rest, self.widths[1:]))]
        print(f"| {' | '.join(texts)} |", flush=True)


class Comparison(Printout):
    def __init__(self) -> None:
        super().__init__("work: peer", "unit", "hone", "peer", "ratio", "aim", first_width=62, width=7)

    def add(self, work: str, ours: float, theirs: float, unit: str = "s", aim: str = "") -> None:
        """Less is better in every unit, so a ratio above 1 is in hone's favour."""
        self.row(work, unit, ours, theirs, theirs / ours, aim)
