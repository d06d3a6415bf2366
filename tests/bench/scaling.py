"""Seconds/megabytes of every tool, learner and rule as the rows grow, and of a campaign by each way of running one.

Those that need a model have one of 200 trials. `growth` is the steepest rise in time from 2,000 rows on, for ten
times the rows: at most 12 is the aim. Without --full, the other shapes of table get fewer jobs and rows.
"""
import argparse
import math
import shlex
from pathlib import Path

from measure import HONE, Usage, hone, run, scratch_folder, show, usage
from tables import make_table, write_space

ROWS = (20, 200, 2000, 20_000, 1_000_000)
SHAPES = [(inputs, outputs) for outputs in (1, 10) for inputs in (2, 10, 50)]
USUAL_SHAPE, OTHER_SHAPES = (10, 1), [(2, 1), (50, 1), (10, 10)]
LEARNERS = "auto", "nets", "backprop", "gp", "forest", "boost"
RULES = "gain", "variance", "variance-cost", "variance-noise", "random"
ROUNDS, BATCH = 10, 4

# Words in capitals are files.
JOBS = {
    "sample": "sample --space SPACE -n {rows}",
    "trial --lookup": "trial --space SPACE --lookup TRIALS POINTS",
    "trial --stream": "trial --stream POINTS -- sed -e 1cy0 -e c1",
    "merge": "merge TRIALS TRIALS",
    **{f"train {name}": f"train --space SPACE --learner {name} TRIALS" for name in LEARNERS},
    "predict": "predict --model MODEL POINTS",
    "test": "test --model MODEL --summary TRIALS",
    "errormap": "errormap --space SPACE TESTED",
    **{f"filter {name}": f"filter --model MODEL --by {name} -n {BATCH} POINTS" for name in RULES},
    "filter COLUMN": f"filter --by y0 -n {BATCH} TRIALS",
}
MAIN_JOBS = ["train auto", "predict", "filter gain"]


def measure_size(folder: Path, jobs: list[str], rows: int, inputs: int, outputs: int) -> list[Usage]:
    files = {name: folder / f"{name.lower()}.csv" for name in ("SPACE", "MODEL", "TRIALS", "POINTS", "TESTED")}
    make_table(files["TRIALS"], rows, inputs, outputs)
    make_table(files["POINTS"], rows, inputs, outputs=0)
    if "errormap" in jobs:
        hone("test", "--model", files["MODEL"], "--tolerance", 0.5, files["TRIALS"], into=files["TESTED"])
    return [usage(HONE, *(files.get(word, word) for word in JOBS[job].format(rows=rows).split())) for job in jobs]


def growth(sizes: tuple[int, ...], usages: tuple[Usage, ...]) -> float | str:
    steps = [(rows, used.seconds) for rows, used in zip(sizes, usages) if rows >= 2000]
    rises = [(slow / quick) ** (1 / math.log10(more / few)) for (few, quick), (more, slow) in zip(steps, steps[1:])]
    return max(rises, default="")


def measure_shape(folder: Path, jobs: list[str], sizes: tuple[int, ...], inputs: int, outputs: int) -> None:
    space = write_space(folder / "space.csv", inputs, outputs)
    known = make_table(folder / "known.csv", 200, inputs, outputs, seed=1)
    hone("train", "--space", space, known.path, into=folder / "model.csv")
    show([f"inputs {inputs}, outputs {outputs}", *(f"{rows:,}" for rows in sizes), "growth"], width=13)
    columns = [measure_size(folder, jobs, rows, inputs, outputs) for rows in sizes]
    for job, usages in zip(jobs, zip(*columns)):
        show([job, *(f"{used.seconds:.3f}/{used.megabytes:.0f}" for used in usages), growth(sizes, usages)], width=13)
    print()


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
    show([f"{ROUNDS} rounds of {BATCH} trials", "seconds"])
    for way, command in ways.items():
        show([way, run("env", f"HONE={HONE}", "MAKEFLAGS=", *command)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help="tools, or whole jobs such as 'train gp', or campaign")
    parser.add_argument("--full", action="store_true", help="every job, size and shape, which takes hours")
    parser.add_argument("--most-rows", type=int, default=max(ROWS))
    options = parser.parse_args()
    if unknown := set(options.jobs) - {"campaign", *JOBS, *(job.split()[0] for job in JOBS)}:
        parser.error(f"no job is called {unknown.pop()}")
    jobs = [job for job in JOBS if not options.jobs or {job, job.split()[0]} & set(options.jobs)]
    sizes = tuple(rows for rows in ROWS if rows <= options.most_rows)
    grid = [(jobs, sizes, shape) for shape in (SHAPES if options.full else [USUAL_SHAPE])]
    if not options.full:
        grid += [([job for job in jobs if job in MAIN_JOBS], sizes[: len(ROWS) - 1], shape) for shape in OTHER_SHAPES]

    print(__doc__)
    with scratch_folder() as folder:
        for shape_jobs, shape_sizes, shape in grid:
            if shape_jobs:
                measure_shape(folder, shape_jobs, shape_sizes, *shape)
        if not options.jobs or "campaign" in options.jobs:
            measure_campaigns(folder)


if __name__ == "__main__":
    main()
