"""Each stage of hone beside the fastest peer, on the same cores. A ratio above 1 is in hone's favour.

hone's times are of the whole command, with reading and writing CSV; a library's are of the call alone.
"""
import argparse
import warnings

import speed_learning as learning
import speed_plumbing as plumbing
from measure import COMPARISON, scratch_folder, show

PARTS = {
    "gp": learning.gp,
    "backprop": learning.backprop,
    "predict": learning.predicting,
    "merge": plumbing.merge,
    "top": plumbing.top,
    "trial": plumbing.trial,
    "threads": learning.threads,
    "kernels": learning.kernels,
    "batch": learning.batch,
    "auto": learning.auto,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}")
    warnings.simplefilter("ignore")

    print(__doc__)
    show(COMPARISON, first_width=58)
    for name in options.parts or PARTS:
        with scratch_folder() as folder:
            PARTS[name](folder)


if __name__ == "__main__":
    main()
