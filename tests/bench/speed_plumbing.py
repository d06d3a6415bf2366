"""Moving rows and starting commands."""
from pathlib import Path

from measure import HONE, Comparison, Usage, run, usage
from tables import make_table

ROWS = 1_000_000
COMMANDS = 500


def compare_with_miller(comparison: Comparison, work: str, ours: Usage, theirs: Usage) -> None:
    comparison.add(work, ours.seconds, theirs.seconds, aim="3 / 6")
    comparison.add("  its memory", ours.megabytes, theirs.megabytes, "MB", "10")


def merge(comparison: Comparison, folder: Path) -> None:
    halves = [make_table(folder / f"{seed}.csv", ROWS // 2, 7, seed=seed).path for seed in (1, 2)]
    ours = usage(HONE, "merge", *halves)
    for verb in "uniq -a", "cat":
        theirs = usage("mlr", "--csv", *verb.split(), *halves)
        compare_with_miller(comparison, f"merge a million rows: Miller's {verb}", ours, theirs)


def top(comparison: Comparison, folder: Path) -> None:
    table = make_table(folder / "table.csv", ROWS, 7).path
    ours = usage(HONE, "filter", "--by", "y0", "-n", 100, table)
    theirs = usage("mlr", "--csv", "top", "-a", "-f", "y0", "-n", 100, table)
    compare_with_miller(comparison, "filter --by COLUMN, a million rows: Miller's top", ours, theirs)


def trial(comparison: Comparison, folder: Path) -> None:
    """Each time includes echo's own, which is least in the C locale."""
    points = make_table(folder / "points.csv", COMMANDS, 1, outputs=0).path

    def milliseconds(*command: object) -> float:
        return 1000 * run("env", "LC_ALL=C", *command) / COMMANDS

    ours = milliseconds(HONE, "trial", points, "--", "echo", "y={x0}")
    theirs = milliseconds("parallel", "--jobs", 1, "--header", ":", "echo", "y={x0}", "::::", points)
    comparison.add("trial, for each command: GNU parallel", ours, theirs, "ms", "5 / 10")
    comparison.add("  xargs, which only starts them", ours, milliseconds("xargs", "-a", points, "-n", 1, "echo"), "ms")
