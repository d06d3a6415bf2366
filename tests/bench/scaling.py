"""Seconds and megabytes of every tool, learner and rule as the rows grow, and of each way of running a campaign.

Those that need a model have one of 200 trials. `growth` is the steepest rise in time, and in memory, from 2,000 rows
on, for ten times the rows: at most 12 is the aim.
"""
import argparse
import math
import shlex
from collections.abc import Sequence
from pathlib import Path

from measure import HONE, Printout, Usage, hone, rounded, run, scratch_folder, start, usage
from tables import make_table, train, write_space

ROWS = (20, 200, 2000, 20_000, 1_000_000)
TIER_ROWS = (3, 300, 301, 1000, 1001, 2000, 20_000)  # either side of where auto changes its members
SHAPES = [(inputs, outputs) for outputs in (1, 10) for inputs in (2, 10, 50)]
USUAL_SHAPE, OTHER_SHAPES = (10, 1), [(2, 1), (50, 1), (10, 10)]
LEARNERS = "auto", "nets", "backprop", "gp", "forest", "boost"
RULES = "gain", "variance", "variance-cost", "variance-noise", "random"
ROUNDS, BATCH = 10, 4
LONG_ROUNDS, STRETCH = 500, 50

# Words in capitals are files.
JOBS = {
    "sample": "sample --space SPACE -n {rows}",
    "trial --lookup": "trial --space SPACE --lookup TRIALS POINTS",
    "trial --stream": "trial --stream POINTS -- sed -e 1cy0 -e c1",
    "merge": "merge TRIALS TRIALS",
    **{f"train {name}": f"train --space SPACE --seed 1 --learner {name} TRIALS" for name in LEARNERS},
    "predict": "predict --model MODEL POINTS",
    "test": "test --model MODEL --summary TRIALS",
    "errormap": "errormap --space SPACE --seed 1 TESTED",
    **{f"filter {name}": f"filter --model MODEL --by {name} -n {BATCH} POINTS" for name in RULES},
    "filter COLUMN": f"filter --by y0 -n {BATCH} TRIALS",
}
MAIN_JOBS = ["predict", "filter gain"]
LIKE_VARIANCE = ["filter variance-cost", "filter variance-noise"]  # the same work, so left to --full


def measure_size(folder: Path, jobs: list[str], rows: int, inputs: int, outputs: int) -> list[Usage]:
    files = {name: folder / f"{name.lower()}.csv" for name in ("SPACE", "MODEL", "TRIALS", "POINTS", "TESTED")}
    make_table(files["TRIALS"], rows, inputs, outputs)
    make_table(files["POINTS"], rows, inputs, outputs=0)
    if "errormap" in jobs:
        hone("test", "--model", files["MODEL"], "--tolerance", 0.5, files["TRIALS"], into=files["TESTED"])
    return [usage(HONE, *(files.get(word, word) for word in JOBS[job].format(rows=rows).split())) for job in jobs]


def growth(sizes: Sequence[int], amounts: Sequence[float]) -> str:
    steps = [(rows, amount) for rows, amount in zip(sizes, amounts) if rows >= 2000]
    rises = [(high / low) ** (1 / math.log10(more / few)) for (few, low), (more, high) in zip(steps, steps[1:])]
    return f"{max(rises):.1f}" if rises else ""


def measure_shape(folder: Path, jobs: list[str], sizes: Sequence[int], inputs: int, outputs: int) -> None:
    train(make_table(folder / "known.csv", 200, inputs, outputs, seed=1))
    printout = Printout(f"inputs {inputs}, outputs {outputs}", *(f"{rows:,}" for rows in sizes), "growth", width=11)
    columns = [measure_size(folder, jobs, rows, inputs, outputs) for rows in sizes]
    for job, usages in zip(jobs, zip(*columns)):
        cells = (f"{rounded(used.seconds, 2)} / {used.megabytes:.0f}" for used in usages)
        printout.row(job, *cells, " / ".join(growth(sizes, amounts) for amounts in zip(*usages)))


def measure_tiers(folder: Path, shapes: Sequence[tuple[int, int]]) -> None:
    printout = Printout("train auto, seconds", *(f"{rows:,}" for rows in TIER_ROWS))
    for inputs, outputs in shapes:
        seconds = [train(make_table(folder / "trials.csv", rows, inputs, outputs))[1] for rows in TIER_ROWS]
        printout.row(f"inputs {inputs}, outputs {outputs}", *(rounded(spent, 2) for spent in seconds))


def measure_campaigns(folder: Path) -> None:
    space = write_space(folder / "space.csv", 2)
    rig = ["awk", "BEGIN { print \"y0=\" sin(5 * ARGV[1]) * ARGV[2] }", "{x0}", "{x1}"]
    plan = ["--start", str(BATCH), "--batch", str(BATCH)]
    hone("makefile", into=folder / "where")
    settings = {"HONE": HONE, "HONE_SPACE": space, "HONE_DIR": folder / "made", "ROUNDS": ROUNDS}
    settings |= {"HONE_OPTIONS": shlex.join(plan), "HONE_TRIAL": shlex.join(rig)}
    ways = {
        "pipe": [Path(__file__).with_name("piped-rounds"), folder, ROUNDS, BATCH, *rig],
        "loop": [HONE, "loop", "--space", space, "--dir", folder / "looped", "--rounds", ROUNDS, *plan, "--", *rig],
        "makefile": ["make", "-f", (folder / "where").read_text().strip(), *(f"{k}={v}" for k, v in settings.items())],
    }
    printout = Printout(f"{ROUNDS} rounds of {BATCH} trials", "seconds")
    for way, command in ways.items():
        printout.row(way, run("env", f"HONE={HONE}", "MAKEFLAGS=", *command))


def measure_long_loop(folder: Path) -> None:
    """An output that never varies leaves nothing to learn, so what is timed is the bookkeeping."""
    plan = ["--space", write_space(folder / "space.csv", 2), "--dir", folder / "long", "--start", 1, "--batch", 1]
    ends = [STRETCH, LONG_ROUNDS - STRETCH, LONG_ROUNDS]
    printout = Printout("rounds of a long loop", "ms each")
    for done, end in zip([0, *ends], ends):
        seconds = hone("loop", *plan, "--method", "passive", "--rounds", end, "--", "echo", "y0=1")
        printout.row(f"{done + 1} to {end}", 1000 * seconds / (end - done))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="every job, size and shape, which takes hours")
    parser.add_argument("--most-rows", type=int, default=max(ROWS))
    parts = dict.fromkeys([*(job.split()[0] for job in JOBS), *JOBS, "tiers", "campaign", "rounds"])
    options = start(parser, parts)
    chosen = set(options.parts or parts) - set([] if options.full or options.parts else LIKE_VARIANCE)
    jobs = [job for job in JOBS if job in chosen or job.split()[0] in options.parts]
    sizes = [rows for rows in ROWS if rows <= options.most_rows]
    grid = [(jobs, sizes, shape) for shape in (SHAPES if options.full else [USUAL_SHAPE])]
    if not options.full:
        grid += [([job for job in jobs if job in MAIN_JOBS], sizes[: len(ROWS) - 1], shape) for shape in OTHER_SHAPES]

    with scratch_folder() as folder:
        for shape_jobs, shape_sizes, shape in grid:
            if shape_jobs:
                measure_shape(folder, shape_jobs, shape_sizes, *shape)
        if "tiers" in chosen:
            measure_tiers(folder, SHAPES if options.full else sorted([USUAL_SHAPE, *OTHER_SHAPES]))
        if "campaign" in chosen:
            measure_campaigns(folder)
        if "rounds" in chosen:
            measure_long_loop(folder)


if __name__ == "__main__":
    main()
