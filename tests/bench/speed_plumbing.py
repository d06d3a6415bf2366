"""Moving rows and starting commands."""
from pathlib import Path

from measure import HONE, Usage, compare, hone, run, usage
from tables import make_table

ROWS = 1_000_000
COMMANDS = 500


def compare_with_miller(work: str, ours: Usage, theirs: Usage) -> None:
    compare(work, ours.seconds, theirs.seconds, "s", "3")
    compare("  its memory", ours.megabytes, theirs.megabytes, "MB", "10")


def merge(folder: Path) -> None:
    halves = [make_table(folder / f"{seed}.csv", ROWS // 2, 7, seed=seed).path for seed in (1, 2)]
    ours = usage(HONE, "merge", *halves)
    compare_with_miller("merge a million rows, Miller's uniq -a", ours, usage("mlr", "--csv", "uniq", "-a", *halves))
    compare_with_miller("the same, Miller's cat, which keeps repeats", ours, usage("mlr", "--csv", "cat", *halves))


def top(folder: Path) -> None:
    table = make_table(folder / "table.csv", ROWS, 7).path
    ours = usage(HONE, "filter", "--by", "y0", "-n", 100, table)
    theirs = usage("mlr", "--csv", "top", "-a", "-f", "y0", "-n", 100, table)
    compare_with_miller("filter --by COLUMN on a million rows, Miller's top", ours, theirs)


def trial(folder: Path) -> None:
    points = make_table(folder / "points.csv", COMMANDS, 1, outputs=0).path
    ours = hone("trial", points, "--", "echo", "y={x0}")
    theirs = run("parallel", "--jobs", 1, "--header", ":", "echo", "y={x0}", "::::", points)
    compare("trial, for each command, GNU parallel", 1000 * ours / COMMANDS, 1000 * theirs / COMMANDS, "ms", "5")
