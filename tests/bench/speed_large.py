"""The default learner and rule on large tables."""
from pathlib import Path

import numpy as np
import tables
from measure import Comparison, hone, timed
from sklearn.base import BaseEstimator, is_classifier
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tables import INPUTS, Array, input_names, make_table, predict, rmse, train, trials_and_tests, write_numbers

BOOSTING = {"max_iter": 500, "early_stopping": True, "random_state": 0}
MLP = {"hidden_layer_sizes": (64, 64), "early_stopping": True, "random_state": 0}
MOST_VISITS = 20_000_000  # of an MLP to a row: 20 epochs of a million
FOLDS = 5
BATCH, BATCH_SEEDS, BATCHES = 256, 3, 16


def regressors(rows: int) -> dict[str, BaseEstimator]:
    mlp = make_pipeline(StandardScaler(), MLPRegressor(**MLP, max_iter=min(200, MOST_VISITS // rows)))
    return {
        "boosting": HistGradientBoostingRegressor(**BOOSTING),
        "MLP": TransformedTargetRegressor(mlp, transformer=StandardScaler()),
    }


def race(peers: dict[str, BaseEstimator], x: Array, y: Array, test_x: Array, test_y: Array) -> dict[str, Array]:
    """Each peer's error and seconds."""
    results = {}
    for name, peer in peers.items():
        seconds = timed(lambda: peer.fit(x, y.ravel()))
        predicted = peer.predict_proba(test_x)[:, 1] if is_classifier(peer) else peer.predict(test_x)
        results[name] = np.array([rmse(predicted, test_y), seconds])
    return results


def compare_with_best(comparison: Comparison, work: str, ours: Array, peers: dict[str, Array]) -> None:
    best = min(peers, key=lambda name: peers[name][0])
    comparison.add(f"auto, {work}: scikit-learn's {best}", ours[0], peers[best][0], "rmse", "1")
    comparison.add("  its time", ours[1], peers[best][1])


def auto(comparison: Comparison, folder: Path) -> None:
    for rows, inputs, noise in (20_000, 2, 0.1), (20_000, 50, 0.1), (1_000_000, INPUTS, 0.5):
        trials, tests = trials_and_tests(folder, rows, inputs, noise)
        model, seconds = train(trials)
        ours = np.array([rmse(predict(model, tests.path, "y0_pred"), tests.truth), seconds])
        peers = race(regressors(rows), trials.x, trials.y, tests.x, tests.truth)
        compare_with_best(comparison, f"{rows:,} rows of {inputs} inputs", ours, peers)


def classes(comparison: Comparison, folder: Path) -> None:
    """The error is of the predicted chance, against the label."""
    trials, tests = trials_and_tests(folder, 20_000)
    space, model = tables.write_space(folder / "space.csv", INPUTS, kind="bool"), folder / "model.csv"
    borders = {
        "curved": lambda table: table.y[:, 0] > 4,
        "boxy": lambda table: (table.x[:, :4] > (0.3, 0.45, 0.6, 0.7)).sum(axis=1) > 1,
    }
    for border, label in borders.items():
        write_numbers(trials.path, [*input_names(INPUTS), "y0"], np.column_stack([trials.x, label(trials)]))
        seconds = hone("train", "--space", space, "--seed", 1, trials.path, into=model)
        ours = np.array([rmse(predict(model, tests.path, "y0_prob"), label(tests)), seconds])
        mlp = make_pipeline(StandardScaler(), MLPClassifier(**MLP))
        peers = {"boosting": HistGradientBoostingClassifier(**BOOSTING), "MLP": mlp}
        results = race(peers, trials.x, label(trials), tests.x, label(tests))
        compare_with_best(comparison, f"20,000 labels, {border} border", ours, results)


def own_table(path: Path, comparison: Comparison, folder: Path) -> None:
    """The mean over five folds."""
    values = np.random.default_rng(0).permutation(np.loadtxt(path, delimiter=",", skiprows=1))
    header = ",".join([*input_names(values.shape[1] - 1), "y0"])
    trials, tests, model = folder / "trials.csv", folder / "tests.csv", folder / "model.csv"
    ours, theirs = [], []
    for fold in range(FOLDS):
        known, unknown = np.delete(values, np.s_[fold::FOLDS], axis=0), values[fold::FOLDS]
        for file, rows in (trials, known), (tests, unknown):
            np.savetxt(file, rows, "%.17g", ",", header=header, comments="")
        seconds = hone("train", "--output", "y0", "--seed", 1, trials, into=model)
        ours.append([rmse(predict(model, tests, "y0_pred"), unknown[:, -1]), seconds])
        theirs.append(race(regressors(len(known)), known[:, :-1], known[:, -1], unknown[:, :-1], unknown[:, -1]))
    means = {name: np.mean([results[name] for results in theirs], axis=0) for name in theirs[0]}
    compare_with_best(comparison, path.name, np.mean(ours, axis=0), means)


def batch(comparison: Comparison, folder: Path) -> None:
    """The mean over a few seeds, since 256 more rows move the error little more than the seed does."""
    trials, tests = trials_and_tests(folder, 4000, noise=0.01)
    pool, picks = make_table(folder / "pool.csv", 100_000, INPUTS, noise=0.01, seed=2), folder / "picks.csv"
    results: dict[str, list[list[float]]] = {"gain": [], "random": []}
    for seed in range(1, BATCH_SEEDS + 1):
        first = train(trials, seed=seed)[0].rename(folder / "first.csv")
        for rule, runs in results.items():
            seconds = hone("filter", "--model", first, "--by", rule, "-n", BATCH, "--seed", seed, pool.path, into=picks)
            second, _ = train(trials, picks, seed=seed)
            runs.append([seconds, rmse(predict(second, tests.path, "y0_pred"), tests.truth)])
    ours, theirs = (np.mean(runs, axis=0) for runs in results.values())
    comparison.add("filter 256 of 100,000, after 4,000 rows: --by random", ours[0], theirs[0])
    comparison.add("  the error after training on them too", ours[1], theirs[1], "rmse", "1")


def batches(comparison: Comparison, folder: Path) -> None:
    """Every batch but the first is chosen, as in the study of Holzmueller and others (2023)."""
    at_random, tests = trials_and_tests(folder, BATCH * (1 + BATCHES), noise=0.01)
    pool, picks = make_table(folder / "pool.csv", 100_000, INPUTS, noise=0.01, seed=2), folder / "picks.csv"
    chosen = make_table(folder / "chosen.csv", BATCH, INPUTS, noise=0.01)
    for seed in range(BATCHES):
        hone("filter", "--model", train(chosen)[0], "-n", BATCH, "--seed", seed, pool.path, into=picks)
        hone("merge", "--into", chosen.path, picks)
    errors = (rmse(predict(train(rows)[0], tests.path, "y0_pred"), tests.truth) for rows in (chosen, at_random))
    comparison.add(f"the error after {BATCHES} such batches: as many random rows", *errors, "rmse", "1 / 1.2")
