"""How much `hone loop` learns from a budget of trials, beside Gaussian processes, and in how much time.

Everyone starts from 30% of the budget and adds seven batches. `mse` is hone's mean squared error on fresh points over
their variance, `covered` the share of them within 1.96 Y_sd, and `seconds` its time in train and filter. A peer's
error and time are given over hone's, so above 1 hone is ahead. Figures are geometric means over the seeds, but
for `covered`. In the ratios no mse counts as under 1e-6, or a function that is learned exactly would swamp the rest.
"""
import argparse
from pathlib import Path
from statistics import fmean, geometric_mean, median

import numpy as np
from campaigns import EXACT, fresh_points, hone_campaign, peer_campaign, relative_mse
from functions import PROBLEMS
from measure import Printout, scratch_folder, start
from processes import PEERS
from tables import predict

COVERED = 1  # its place in a row


def measure(name: str, seed: int, folder: Path) -> list[float]:
    """One row of the table."""
    problem = PROBLEMS[name]
    fresh = fresh_points(problem, seed, folder)
    model, seconds = hone_campaign(name, seed, folder)
    mean, doubt = predict(model, fresh.path, "y0_pred", "y0_sd")
    error = relative_mse(mean, fresh)

    row = [error, float(np.mean(np.abs(mean - fresh.truth) <= 1.96 * doubt)), seconds]
    for fit in PEERS.values():
        process, peer_seconds = peer_campaign(fit, problem, seed)
        peer_error = relative_mse(process.mean(fresh.x), fresh)
        row += [max(peer_error, EXACT) / max(error, EXACT), peer_seconds / seconds]
    return row


def average(rows: list[list[float]]) -> list[float]:
    return [fmean(cells) if place == COVERED else geometric_mean(cells) for place, cells in enumerate(zip(*rows))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    options = start(parser, PROBLEMS)
    ratios = (f"{peer} {figure}" for peer in PEERS for figure in ("error", "time"))
    printout = Printout("problem", "trials", "mse", "covered", "seconds", *ratios, width=8)
    table = []
    for name in options.parts or PROBLEMS:
        runs = []
        for seed in range(1, options.seeds + 1):
            with scratch_folder() as folder:
                runs.append(measure(name, seed, folder))
        table.append(average(runs))
        printout.row(name, PROBLEMS[name].budget, *table[-1])
    printout.row("mean", "", *average(table))
    printout.row("median", "", *(median(cells) for cells in zip(*table)))


if __name__ == "__main__":
    main()
