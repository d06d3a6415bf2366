#!/usr/bin/python3
"""scikit-learn's Gaussian process in place of `hone train` and `hone predict`, for real inputs and outputs.

learner.py train    trials on stdin, the model on stdout
learner.py predict  points on stdin, the same with Y_pred and Y_sd on stdout
"""
import csv
import os
import pickle
import sys
import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

Row = dict[str, str]


def variables(*roles: str) -> list[Row]:
    with open(os.environ["HONE_SPACE"], newline="", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if row["role"] in roles]


def features(rows: list[Row]) -> np.ndarray:
    """The inputs, each scaled to run from 0 to 1."""
    inputs = variables("input", "action")
    values = np.array([[float(row[variable["name"]]) for variable in inputs] for row in rows])
    low, high = (np.array([float(variable[end]) for variable in inputs]) for end in ("min", "max"))
    return (values - low) / (high - low)


def fit(trials: list[Row], output: str) -> GaussianProcessRegressor:
    measured = [row for row in trials if row[output]]  # a failed trial has no results
    points = features(measured)
    kernel = ConstantKernel() * Matern([0.5] * points.shape[1], (0.05, 10), nu=2.5) + WhiteKernel(1e-4, (1e-8, 0.1))
    process = GaussianProcessRegressor(kernel, normalize_y=True, random_state=int(os.environ["HONE_SEED"]))
    warnings.simplefilter("ignore", ConvergenceWarning)
    return process.fit(points, [float(row[output]) for row in measured])


def train() -> None:
    trials = list(csv.DictReader(sys.stdin))
    pickle.dump({output["name"]: fit(trials, output["name"]) for output in variables("output")}, sys.stdout.buffer)


def predict() -> None:
    with open(os.environ["HONE_MODEL"], "rb") as file:
        processes: dict[str, GaussianProcessRegressor] = pickle.load(file)
    reader = csv.DictReader(sys.stdin)
    rows = list(reader)
    added = [f"{output}_{suffix}" for output in processes for suffix in ("pred", "sd")]
    for output, process in processes.items() if rows else ():
        for row, value, doubt in zip(rows, *process.predict(features(rows), return_std=True)):
            row.update({f"{output}_pred": str(value), f"{output}_sd": str(doubt)})
    writer = csv.DictWriter(sys.stdout, list(dict.fromkeys([*(reader.fieldnames or []), *added])), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)


if __name__ == "__main__":
    {"train": train, "predict": predict}[sys.argv[1]]()
