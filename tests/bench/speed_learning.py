"""Training, predicting and picking, on tables of 8 inputs."""
import os
from collections.abc import Callable
from pathlib import Path

import fann
import numpy as np
from measure import compare, hone, read_rows, run, timed
from processes import fit_sklearn
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.neural_network import MLPRegressor
from tables import Array, Table, make_table, predict, rmse, write_space

INPUTS = 8
NETS = 5
SAME_ERROR = 1.02  # a peer within this factor of hone's test error has reached it
PATIENCE = 16  # times hone's seconds: past the goal, so there is no need to wait longer for a peer


def train(trials: Table, *options: object) -> tuple[Path, float]:
    """The model, and the seconds that it took."""
    space, model = write_space(trials.path.with_name("space.csv"), INPUTS), trials.path.with_name("model.csv")
    return model, hone("train", "--space", space, "--seed", 1, *options, trials.path, into=model)


def trials_and_tests(folder: Path, rows: int, noise: float = 0.1) -> tuple[Table, Table]:
    return (
        make_table(folder / "trials.csv", rows, INPUTS, noise=noise),
        make_table(folder / "tests.csv", 20_000, INPUTS, noise=noise, seed=1),
    )


def standard(x: Array) -> Array:
    return (x - 0.5) * 12**0.5


def kernel_rates(folder: Path) -> list[dict[str, str]]:
    run(os.environ["KERNELS"], into=folder / "kernels.csv")
    return read_rows(folder / "kernels.csv")


def fann_like_hone(folder: Path) -> fann.Net:
    shape = next(row for row in kernel_rates(folder) if row["rows"] == "100000")
    return fann.Net(INPUTS, int(shape["width"]), int(shape["depth"]))


def gp(folder: Path) -> None:
    trials, tests = trials_and_tests(folder, 1000)
    model, seconds = train(trials, "--learner", "gp")
    fitted = []
    peer_seconds = timed(lambda: fitted.append(fit_sklearn(trials.x, trials.y.ravel(), restarts=0)))
    compare("gp on 1,000 rows, scikit-learn", seconds, peer_seconds, "s", "3")
    errors = rmse(predict(model, tests.path, "y0_pred"), tests.truth), rmse(fitted[0].mean(tests.x), tests.truth)
    compare("  its error", *errors, "rmse", "1")


def backprop(folder: Path) -> None:
    """The peers train at a constant rate, and are stopped as soon as they reach hone's error on noisy test rows."""
    trials, tests = trials_and_tests(folder, 100_000)
    model, seconds = train(trials, "--learner", "backprop")
    error = rmse(predict(model, tests.path, "y0_pred"), tests.y)

    def race(peer: str, epoch: Callable[[], object], test_error: Callable[[], float]) -> None:
        spent, best = 0.0, np.inf
        while best > SAME_ERROR * error and spent < PATIENCE * seconds:
            spent += timed(epoch)
            best = min(best, test_error())
        outcome = "reached" if best <= SAME_ERROR * error else "stopped short of"
        compare(f"backprop on 100,000 rows, {peer}", seconds, spent, "s", "5")
        compare(f"  when it had {outcome} hone's test error", error, best, "rmse")

    level = trials.y.mean()
    x, y, test_x, test_y = standard(trials.x), trials.y.ravel() - level, standard(tests.x), tests.y - level
    net, rows, test_rows = fann_like_hone(folder), fann.load_rows(x, y), fann.load_rows(test_x, test_y)
    race("one FANN net", lambda: net.train_epoch(rows), lambda: net.rmse(test_rows))
    mlp = MLPRegressor((64, 64), random_state=0)
    race("one scikit-learn MLP", lambda: mlp.partial_fit(x, y), lambda: rmse(mlp.predict(test_x), test_y))


def predicting(folder: Path) -> None:
    model, _ = train(make_table(folder / "trials.csv", 100_000, INPUTS), "--learner", "backprop")
    points = make_table(folder / "points.csv", 1_000_000, INPUTS, outputs=0)
    net, rows = fann_like_hone(folder), fann.load_rows(standard(points.x), points.x[:, 0])
    peer_seconds = sum(timed(lambda: net.rmse(rows)) for _ in range(NETS))
    seconds = hone("predict", "--model", model, points.path)
    compare("predict a million rows of CSV, FANN in memory", seconds, peer_seconds, "s", "3")


def threads(folder: Path) -> None:
    for learner, rows in ("auto", 200), ("auto", 20_000), ("backprop", 100_000):
        trials = make_table(folder / "trials.csv", rows, INPUTS)
        two, one = (train(trials, "--learner", learner, "--threads", count)[1] for count in (2, 1))
        compare(f"{learner} on {rows:,} rows with two threads, one", two, one, "s", "1.7")


def kernels(folder: Path) -> None:
    for row in kernel_rates(folder):
        ours, gemm = 1000 / float(row["gflops"]), 1000 / float(row["gemm_gflops"])
        compare(f"{row['kernel']}, {row['depth']} layers of {row['width']}, a large sgemm", ours, gemm, "ps/flop")


def batch(folder: Path) -> None:
    trials, tests = trials_and_tests(folder, 4000, noise=0.01)
    pool = make_table(folder / "pool.csv", 100_000, INPUTS, noise=0.01, seed=2)
    first = train(trials)[0].rename(folder / "first.csv")
    picks, seconds, errors = folder / "picks.csv", {}, {}
    for rule in "gain", "random":
        seconds[rule] = hone("filter", "--model", first, "--by", rule, "-n", 256, "--seed", 1, pool.path, into=picks)
        errors[rule] = rmse(predict(train(trials, picks)[0], tests.path, "y0_pred"), tests.truth)
    compare("pick 256 of 100,000 after 4,000 rows, at random", seconds["gain"], seconds["random"], "s")
    compare("  the error with them", errors["gain"], errors["random"], "rmse", "1")


def auto(folder: Path) -> None:
    trials, tests = trials_and_tests(folder, 1_000_000, noise=0.5)
    model, seconds = train(trials)
    error = rmse(predict(model, tests.path, "y0_pred"), tests.truth)
    x, y = standard(trials.x), trials.y.ravel()
    peers = {
        "boosting": HistGradientBoostingRegressor(max_iter=500, random_state=0),
        "MLP": MLPRegressor((64, 64), early_stopping=True, n_iter_no_change=3, max_iter=20, random_state=0),
    }
    for name, peer in peers.items():
        compare(f"auto on a million noisy rows, scikit-learn's {name}", seconds, timed(lambda: peer.fit(x, y)), "s")
        compare("  its error", error, rmse(peer.predict(standard(tests.x)), tests.truth), "rmse", "1")
