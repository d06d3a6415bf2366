"""Test functions from the literature on computer experiments, under their usual names, all on the unit cube.

As a program it is the rig for `hone trial --stream`: functions.py NAME SEED
"""
import csv
import random
import sys
from collections.abc import Callable, Sequence
from math import cos, dist, exp, pi, prod, sin, sqrt
from typing import NamedTuple

Point = Sequence[float]


class Problem(NamedTuple):
    inputs: int
    budget: int
    truth: Callable[[Point], float]
    noise: Callable[[Point], float] = lambda x: 0.0

    def observe(self, x: Point, generator: random.Random) -> float:
        return generator.gauss(self.truth(x), self.noise(x))


def currin(x: Point) -> float:
    a, b = x
    ratio = (2300 * a**3 + 1900 * a**2 + 2092 * a + 60) / (100 * a**3 + 500 * a**2 + 4 * a + 20)
    return ratio * (1 - exp(-0.5 / b) if b else 1)


def six_hump_camel(x: Point) -> float:
    a, b = 4 * x[0] - 2, 2 * x[1] - 1
    return (4 - 2.1 * a**2 + a**4 / 3) * a**2 + a * b + 4 * (b**2 - 1) * b**2


def lim(x: Point) -> float:
    return ((30 + 5 * x[0] * sin(5 * x[0])) * (4 + exp(-5 * x[1])) - 100) / 6


def genz_discontinuous(x: Point) -> float:
    return 0 if x[0] > 0.7 or x[1] > 0.55 else exp(x[0] + 1.5 * x[1])


def dette_pepelyshev(x: Point) -> float:
    a, b, c = x
    return 4 * (a - 2 + 8 * b - 8 * b**2) ** 2 + (3 - 4 * b) ** 2 + 16 * sqrt(c + 1) * (2 * c - 1) ** 2


def ackley(x: Point) -> float:
    z = [3 * value - 1.2 for value in x]
    radius, ripple = sqrt(sum(v * v for v in z) / len(z)), sum(cos(2 * pi * v) for v in z) / len(z)
    return -20 * exp(-0.2 * radius) - exp(ripple)


def shekel(x: Point) -> float:
    """Its form, with three wide wells."""
    wells = ((0.4, 0.4, 0.4), 0.05), ((0.1, 0.8, 0.2), 0.1), ((0.8, 0.7, 0.9), 0.08)
    return -sum(1 / (dist(x, centre) ** 2 + width) for centre, width in wells)


def genz_corner_peak(x: Point) -> float:
    return (1 + sum(weight * value for weight, value in zip((0.8, 0.6, 0.4, 0.2), x))) ** -5


def genz_oscillatory(x: Point) -> float:
    return cos(pi / 3 + sum(weight * value for weight, value in zip((3, 2.5, 2, 1, 0.5), x)))


def sobol_g(x: Point) -> float:
    return prod((abs(4 * value - 2) + a) / (1 + a) for a, value in zip((0, 1, 4.5, 9, 99, 99, 99, 99), x))


def gramacy_lee(x: Point) -> float:
    return exp(sin((0.9 * (x[0] + 0.48)) ** 10)) + x[1] * x[2] + x[3]


PROBLEMS = {
    "currin": Problem(2, 30, currin),
    "six_hump_camel": Problem(2, 50, six_hump_camel),
    "genz_discontinuous": Problem(2, 80, genz_discontinuous),
    "ackley": Problem(2, 100, ackley),
    "shekel": Problem(3, 80, shekel),
    "dette_pepelyshev": Problem(3, 60, dette_pepelyshev),
    "genz_corner_peak": Problem(4, 60, genz_corner_peak),
    "genz_oscillatory": Problem(5, 70, genz_oscillatory),
    "sobol_g": Problem(8, 120, sobol_g),
    "noisy_lim": Problem(2, 100, lim, lambda x: 0.05 + x[0] ** 4),
    "noisy_gramacy_lee": Problem(6, 200, gramacy_lee, lambda x: 0.05),
}


def serve(problem: Problem, seed: str) -> None:
    print("y0")
    for row in csv.DictReader(sys.stdin):
        x = [float(row[f"x{index}"]) for index in range(problem.inputs)]
        print(problem.observe(x, random.Random(f"{seed} {row}")))


if __name__ == "__main__":
    serve(PROBLEMS[sys.argv[1]], sys.argv[2])
