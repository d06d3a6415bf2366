"""A campaign on a test function, by hone and by a peer: 30% of the budget at first, and then seven batches."""
import random
import sys
from pathlib import Path

import functions
import numpy as np
from functions import PROBLEMS, Problem
from measure import Clock, hone, read_rows
from processes import Fitter, Process, choose_batch
from scipy.stats import qmc
from tables import DECIMALS, Array, Table, input_names, rmse, write_numbers, write_space
from threadpoolctl import threadpool_limits

CANDIDATES = 1024  # as many as the loop offers to filter
PEER_CANDIDATES = 512  # a peer's time grows with their square
FRESH_POINTS = 2000
EXACT = 1e-6  # in ratios no error counts as less, or a function that is learned exactly would swamp the rest


def start_and_batch(problem: Problem) -> tuple[int, int]:
    return problem.budget * 3 // 10, problem.budget // 10


def replay_seconds(folder: Path, space: Path, batch: int) -> float:
    """Runs each round's train and filter again on its own, to time them without the rig and the bookkeeping."""
    header, *lines = (folder / "run/trials.csv").read_text().splitlines(keepends=True)
    rounds = [int(row["trial_round"]) for row in read_rows(folder / "run/trials.csv")]
    so_far, model, candidates = folder / "so-far.csv", folder / "model.csv", folder / "candidates.csv"
    hone("sample", "--space", space, "-n", CANDIDATES, "--design", "sobol", "--seed", 1, into=candidates)
    seconds = 0.0
    for last in sorted(set(rounds)):
        so_far.write_text(header + "".join(line for line, number in zip(lines, rounds) if number <= last))
        seconds += hone("train", "--space", space, "--seed", last, so_far, into=model)
        if last < max(rounds):
            seconds += hone("filter", "--model", model, "-n", batch, "--seed", last, candidates)
    return seconds


def run_loop(name: str, seed: int, folder: Path, *options: str) -> Path:
    """The last model."""
    problem = PROBLEMS[name]
    first, batch = start_and_batch(problem)
    space = write_space(folder / "space.csv", problem.inputs)
    plan = ["--budget", problem.budget, "--start", first, "--batch", batch, "--seed", seed, *options]
    rig = ["--stream", "--", sys.executable, "-BS", functions.__file__, name, seed]
    hone("loop", "--space", space, "--dir", folder / "run", *plan, *rig)
    return folder / "run/model.csv"


def hone_campaign(name: str, seed: int, folder: Path) -> tuple[Path, float]:
    """The last model, and the seconds spent in train and filter."""
    model = run_loop(name, seed, folder)
    return model, replay_seconds(folder, folder / "space.csv", start_and_batch(PROBLEMS[name])[1])


def fresh_points(problem: Problem, seed: int, folder: Path) -> Table:
    x = np.random.default_rng(seed).random((FRESH_POINTS, problem.inputs)).round(DECIMALS)
    truth = np.array([problem.truth(point) for point in x])
    return Table(write_numbers(folder / "fresh.csv", input_names(problem.inputs), x), x, truth, truth)


def relative_mse(predicted: Array, fresh: Table) -> float:
    return rmse(predicted, fresh.truth) ** 2 / fresh.truth.var()


def peer_campaign(fit: Fitter, problem: Problem, seed: int) -> tuple[Process, float]:
    """The last model, and the seconds spent in fitting and choosing."""
    first, batch = start_and_batch(problem)
    sobol, noise = qmc.Sobol(problem.inputs, seed=seed), random.Random(seed)
    x, y, points, seconds = np.empty((0, problem.inputs)), np.empty(0), sobol.random(first), 0.0
    with threadpool_limits(1):  # the peers are fastest so at these sizes
        while True:
            x = np.vstack([x, points])
            y = np.append(y, [problem.observe(point, noise) for point in points])
            candidates = sobol.random(PEER_CANDIDATES)
            began = Clock.now()
            process = fit(x, y)
            if len(x) >= problem.budget:
                return process, seconds + Clock.now() - began
            points = choose_batch(process, candidates, batch)
            seconds += Clock.now() - began
