"""Training and predicting, beside other libraries."""
import os
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import fann
import numpy as np
from campaigns import hone_campaign, peer_campaign
from functions import PROBLEMS
from measure import Clock, Comparison, hone, read_rows, run, scratch_folder, timed
from processes import PEERS, fit_sklearn
from sklearn.neural_network import MLPRegressor
from tables import INPUTS, Array, make_table, predict, rmse, train, trials_and_tests

NETS = 5
SAME_ERROR = 1.01  # a peer within this factor of hone's test error has reached it
ALLOWANCES = 5, 15, 30  # times hone's seconds
CAMPAIGN_AIMS = {"scikit-learn": "1.5 / 2", "BoTorch": "4 / 6"}


def standard(x: Array) -> Array:
    return (x - 0.5) * 12**0.5


def kernel_rates(folder: Path) -> list[dict[str, str]]:
    run(os.environ["KERNELS"], into=folder / "kernels.csv")
    return read_rows(folder / "kernels.csv")


def fann_like_hone(folder: Path) -> fann.Net:
    shape = kernel_rates(folder)[0]
    return fann.Net(INPUTS, int(shape["width"]), int(shape["depth"]))


def campaign(comparison: Comparison, _: Path) -> None:
    """The geometric mean over the problems."""
    ours = []
    for name in PROBLEMS:
        with scratch_folder() as folder:
            ours.append(hone_campaign(name, 1, folder)[1])
    for peer, fit in PEERS.items():
        theirs = geometric_mean(peer_campaign(fit, problem, 1)[1] for problem in PROBLEMS.values())
        work = f"a campaign's train and filter, 30 to 200 trials: {peer}"
        comparison.add(work, geometric_mean(ours), theirs, aim=CAMPAIGN_AIMS[peer])


def gp(comparison: Comparison, folder: Path) -> None:
    trials, tests = trials_and_tests(folder, 1000)
    model, seconds = train(trials, "--learner", "gp")
    fitted = []
    peer_seconds = timed(lambda: fitted.append(fit_sklearn(trials.x, trials.y.ravel(), restarts=0)))
    comparison.add("gp, 1,000 rows: scikit-learn", seconds, peer_seconds, aim="3 / 10")
    errors = rmse(predict(model, tests.path, "y0_pred"), tests.truth), rmse(fitted[0].mean(tests.x), tests.truth)
    comparison.add("  its error", *errors, "rmse", "1")


class Mlp:
    """scikit-learn's, in the form of fann.Net."""

    RATE = 0.01  # the best of those tried

    def __init__(self) -> None:
        self.net = MLPRegressor(hidden_layer_sizes=(64, 64), learning_rate_init=self.RATE, random_state=0)

    def train_epoch(self, rows: tuple[Array, Array], pace: float) -> None:
        if pace < 1:
            self.net._optimizer.learning_rate_init = pace * self.RATE  # there is no public way to slow its Adam
        self.net.partial_fit(*rows)

    def rmse(self, rows: tuple[Array, Array]) -> float:
        return rmse(self.net.predict(rows[0]), rows[1])


def race(create: Callable[[], Any], rows: object, tests: object, seconds: float, error: float) -> tuple[float, float]:
    """A peer's seconds and error. It starts afresh on each allowance, over which its rate falls to nothing."""
    for allowance in ALLOWANCES:
        net, spent = create(), 0.0
        while spent < allowance * seconds:
            spent += timed(lambda: net.train_epoch(rows, pace=1 - spent / (allowance * seconds)))
            if (reached := net.rmse(tests)) <= SAME_ERROR * error:
                return spent, reached
    return spent, reached


def backprop(comparison: Comparison, folder: Path) -> None:
    trials, tests = trials_and_tests(folder, 100_000)
    model, seconds = train(trials, "--learner", "backprop")
    error = rmse(predict(model, tests.path, "y0_pred"), tests.y)
    tables = [(standard(table.x), table.y.ravel() - trials.y.mean()) for table in (trials, tests)]
    peers = {
        "one FANN net": (lambda: fann_like_hone(folder), *(fann.load_rows(*table) for table in tables)),
        "one scikit-learn MLP": (Mlp, *tables),
    }
    for name, peer in peers.items():
        spent, reached = race(*peer, seconds, error)
        outcome = "reached hone's" if reached <= SAME_ERROR * error else "was stopped short of hone's"
        comparison.add(f"backprop, 100,000 rows: {name}", seconds, spent, aim="5 / 15")
        comparison.add(f"  its test error, when it {outcome}", error, reached, "rmse")


def predicting(comparison: Comparison, folder: Path) -> None:
    model, _ = train(make_table(folder / "trials.csv", 100_000, INPUTS), "--learner", "backprop")
    points = make_table(folder / "points.csv", 1_000_000, INPUTS, outputs=0)
    net, rows = fann_like_hone(folder), fann.load_rows(standard(points.x), points.x[:, 0])
    peer_seconds = sum(timed(lambda: net.rmse(rows)) for _ in range(NETS))
    seconds = hone("predict", "--model", model, points.path, into=folder / "predicted.csv")
    comparison.add("predict a million rows of CSV: five FANN nets, in memory", seconds, peer_seconds, aim="3 / 8")


def threads(comparison: Comparison, folder: Path) -> None:
    """The best of a few runs. Ends the benchmark unless the model and its predictions are the same, byte for byte."""
    for learner, rows, runs in ("auto", 200, 5), ("auto", 20_000, 2), ("backprop", 100_000, 3):
        trials, tests = trials_and_tests(folder, rows)
        seconds, results = [], set()
        for count in 2, 1:
            models, times = zip(*(train(trials, "--learner", learner, "--threads", count) for _ in range(runs)))
            hone("predict", "--model", models[0], "--threads", count, tests.path, into=folder / "predicted.csv")
            results.add((models[0].read_bytes(), (folder / "predicted.csv").read_bytes()))
            seconds.append(min(times))
        if len(results) > 1:
            sys.exit(f"threads changed the result of {learner} on {rows} rows")
        comparison.add(f"{learner}, {rows:,} rows, two threads: one", *seconds, aim="" if Clock.by_cpu else "1.7")


def kernels(comparison: Comparison, folder: Path) -> None:
    for row in kernel_rates(folder):
        ours, gemm = 1000 / float(row["gflops"]), 1000 / float(row["gemm_gflops"])
        comparison.add(f"{row['kernel']}: a large {row['gemm']}, {row['core']}", ours, gemm, "ps/flop")
