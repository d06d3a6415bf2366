"""How much `hone loop` learns from a budget of trials, beside Gaussian processes, and in how much time.

Everyone starts from 30% of the budget and adds seven batches. `mse` is hone's mean squared error on fresh points over
their variance, `covered` the share of them within 1.96 Y_sd, and `seconds` its time in train and filter. A peer's
error and time are given over hone's, so above 1 hone is ahead. Figures are geometric means over the seeds, but
for `covered`. In the ratios no mse counts as under 1e-6, or a function that is learned exactly would swamp the rest.
"""
import argparse
import sys
import warnings
from pathlib import Path
from statistics import fmean, geometric_mean, median

import functions
import numpy as np
from functions import PROBLEMS
from measure import hone, read_rows, scratch_folder, show
from processes import PEERS, campaign
from tables import DECIMALS, input_names, predict, rmse, write_numbers, write_space
from threadpoolctl import threadpool_limits

FRESH_POINTS = 2000
EXACT = 1e-6
COVERED = 1  # its place in a row
CANDIDATES = 1024  # as many as the loop offers to filter


def replay_seconds(folder: Path, space: Path, batch: int) -> float:
    """Runs each round's train and filter again on its own, to time them without the rig and the bookkeeping."""
    header, *lines = (folder / "run/trials.csv").read_text().splitlines(keepends=True)
    rounds = [int(row["trial_round"]) for row in read_rows(folder / "run/trials.csv")]
    so_far, model, candidates = folder / "so-far.csv", folder / "model.csv", folder / "candidates.csv"
    hone("sample", "--space", space, "-n", CANDIDATES, "--design", "sobol", "--seed", 1, into=candidates)
    seconds = 0.0
    for last in sorted(set(rounds)):
        so_far.write_text(header + "".join(line for line, number in zip(lines, rounds) if number <= last))
        seconds += hone("train", "--space", space, so_far, into=model)
        if last < max(rounds):
            seconds += hone("filter", "--model", model, "-n", batch, "--refine", candidates)
    return seconds


def measure(name: str, seed: int, folder: Path) -> list[float]:
    """One row of the table."""
    problem = PROBLEMS[name]
    start, batch = problem.budget * 3 // 10, problem.budget // 10
    space = write_space(folder / "space.csv", problem.inputs)
    x = np.random.default_rng(seed).random((FRESH_POINTS, problem.inputs)).round(DECIMALS)
    truth = np.array([problem.truth(point) for point in x])

    plan = ["--budget", problem.budget, "--start", start, "--batch", batch, "--seed", seed]
    rig = ["--stream", "--", sys.executable, "-BS", functions.__file__, name, seed]
    hone("loop", "--space", space, "--dir", folder / "run", *plan, *rig)
    fresh = write_numbers(folder / "fresh.csv", input_names(problem.inputs), x)
    mean, doubt = predict(folder / "run/model.csv", fresh, "y0_pred", "y0_sd")
    error, seconds = rmse(mean, truth) ** 2 / truth.var(), replay_seconds(folder, space, batch)

    row = [error, float(np.mean(np.abs(mean - truth) <= 1.96 * doubt)), seconds]
    for fit in PEERS.values():
        process, peer_seconds = campaign(fit, problem, start, batch, seed)
        peer_error = rmse(process.mean(x), truth) ** 2 / truth.var()
        row += [max(peer_error, EXACT) / max(error, EXACT), peer_seconds / seconds]
    return row


def average(rows: list[list[float]]) -> list[float]:
    return [fmean(cells) if place == COVERED else geometric_mean(cells) for place, cells in enumerate(zip(*rows))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", help=f"of {', '.join(PROBLEMS)}")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.problems) - set(PROBLEMS):
        parser.error(f"no problem is called {unknown.pop()}")
    warnings.simplefilter("ignore")
    threadpool_limits(1)  # the peers are fastest so at these sizes

    print(__doc__)
    show(["", "", "", "", "", *(peer for peer in PEERS for _ in range(2))])
    show(["problem", "trials", "mse", "covered", "seconds", *["error", "time"] * len(PEERS)])
    table = []
    for name in options.problems or PROBLEMS:
        runs = []
        for seed in range(1, options.seeds + 1):
            with scratch_folder() as folder:
                runs.append(measure(name, seed, folder))
        table.append(average(runs))
        show([name, PROBLEMS[name].budget, *table[-1]])
    show(["mean", "", *average(table)])
    show(["median", "", *(median(cells) for cells in zip(*table))])


if __name__ == "__main__":
    main()
