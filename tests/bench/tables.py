"""Synthetic tables of any size, their space files, and hone's models of them."""
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measure import hone, read_rows
from numpy.typing import NDArray

Array = NDArray[np.float64]
DECIMALS = 6
INPUTS = 8  # of a usual table


class Table(NamedTuple):
    path: Path
    x: Array
    y: Array  # as measured, a column for each output
    truth: Array  # without the noise


def input_names(count: int) -> list[str]:
    return [f"x{index}" for index in range(count)]


def output_names(count: int) -> list[str]:
    return [f"y{index}" for index in range(count)]


def write_space(path: Path, inputs: int, outputs: int = 1, kind: str = "real") -> Path:
    lines = [f"{name},input,real,0,1," for name in input_names(inputs)]
    lines += [f"{name},output,{kind},,," for name in output_names(outputs)]
    path.write_text("\n".join(["name,role,type,min,max,levels", *lines, ""]))
    return path


def write_numbers(path: Path, names: list[str], values: Array) -> Path:
    """Values from 0 to under 10. Making the digits as arrays is twenty times as fast as numpy's savetxt."""
    rest = np.rint(values * 10**DECIMALS).astype(np.uint32)
    text = np.full((*values.shape, DECIMALS + 3), ord("."), np.uint8)
    for place in (*range(DECIMALS + 1, 1, -1), 0):
        text[:, :, place] = rest % 10 + ord("0")
        rest //= 10
    text[:, :, -1] = ord(",")
    text[:, -1, -1] = ord("\n")
    with open(path, "wb") as file:
        file.write(f"{','.join(names)}\n".encode())
        text.tofile(file)
    return path


def response(x: Array, output: int) -> Array:
    """Waves, products, a peak and a kink in up to eight inputs; each output starts from a different one."""
    a, b, c, d, e, f, g, h = (x[:, (output + offset) % x.shape[1]] for offset in range(8))
    peak = np.exp(-8 * ((c - 0.4) ** 2 + (d - 0.6) ** 2 + (e - 0.5) ** 2))
    return 3 + np.sin(5 * a + 2 * c) * np.cos(4 * b) + 2 * peak + 2 * np.abs(f - g) * h


def make_table(path: Path, rows: int, inputs: int, outputs: int = 1, noise: float = 0.1, seed: int = 0) -> Table:
    generator = np.random.default_rng(seed)
    x = generator.random((rows, inputs)).round(DECIMALS)
    truth = np.empty((rows, outputs))
    for output in range(outputs):
        truth[:, output] = response(x, output)
    y = (truth + noise * generator.standard_normal(truth.shape)).clip(0, 9)
    write_numbers(path, input_names(inputs) + output_names(outputs), np.hstack([x, y]))
    return Table(path, x, y, truth)


def trials_and_tests(folder: Path, rows: int, inputs: int = INPUTS, noise: float = 0.1) -> tuple[Table, Table]:
    return (
        make_table(folder / "trials.csv", rows, inputs, noise=noise),
        make_table(folder / "tests.csv", 20_000, inputs, noise=noise, seed=1),
    )


def train(trials: Table, *options: object, seed: int = 1) -> tuple[Path, float]:
    """The model, and the seconds that it took."""
    space = write_space(trials.path.with_name("space.csv"), trials.x.shape[1], trials.y.shape[1])
    model = trials.path.with_name("model.csv")
    return model, hone("train", "--space", space, "--seed", seed, *options, trials.path, into=model)


def predict(model: Path, points: Path, *columns: str) -> Array:
    """These columns of `hone predict`, one after another."""
    answers = model.with_name("predicted.csv")
    hone("predict", "--model", model, points, into=answers)
    return np.array([[row[name] for name in columns] for row in read_rows(answers)], float).T


def rmse(predicted: Array, actual: Array) -> float:
    return float(np.sqrt(np.mean((predicted.ravel() - actual.ravel()) ** 2)))
