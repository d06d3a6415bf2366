"""What each part of the method contributes, in the campaigns of accuracy.py.

A figure is the mean squared error with these options over that with the defaults, as a geometric mean over the seeds.
Above 1, the defaults are ahead.
"""
import argparse
from statistics import geometric_mean

from campaigns import EXACT, fresh_points, relative_mse, run_loop
from functions import PROBLEMS
from measure import Printout, scratch_folder, start
from tables import predict

VARIANTS = (
    "--learner gp",
    "--learner nets",
    "--learner forest",
    "--by variance",
    "--method passive --design sobol",
    "--method passive",
    "--learner backprop --by variance",
)


def error_with(options: str, name: str, seeds: int) -> float:
    errors = []
    for seed in range(1, seeds + 1):
        with scratch_folder() as folder:
            fresh = fresh_points(PROBLEMS[name], seed, folder)
            model = run_loop(name, seed, folder, *options.split())
            errors.append(max(relative_mse(predict(model, fresh.path, "y0_pred"), fresh), EXACT))
    return geometric_mean(errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    options = start(parser, PROBLEMS)
    names = options.parts or list(PROBLEMS)
    usual = [error_with("", name, options.seeds) for name in names]
    printout = Printout("options", "mean", *names, first_width=32)
    for variant in VARIANTS:
        ratios = [error_with(variant, name, options.seeds) / error for name, error in zip(names, usual)]
        printout.row(variant, geometric_mean(ratios), *ratios)


if __name__ == "__main__":
    main()
