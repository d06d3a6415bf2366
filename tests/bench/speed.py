"""Each stage of hone beside the fastest peer, on the same cores. A ratio above 1 is in hone's favour.

hone's times are of the whole command, with reading and writing CSV; a library's are of the call alone.
"""
import argparse
from functools import partial
from pathlib import Path

import speed_large as large
import speed_learning as learning
import speed_plumbing as plumbing
from measure import Comparison, scratch_folder, start

PARTS = {
    "campaign": learning.campaign,
    "gp": learning.gp,
    "backprop": learning.backprop,
    "predict": learning.predicting,
    "merge": plumbing.merge,
    "top": plumbing.top,
    "trial": plumbing.trial,
    "threads": learning.threads,
    "kernels": learning.kernels,
    "batch": large.batch,
    "batches": large.batches,
    "auto": large.auto,
    "classes": large.classes,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, help="also try auto on this CSV of numbers, whose last is the output")
    options = start(parser, [*PARTS, "table"])
    parts = PARTS | ({"table": partial(large.own_table, options.table)} if options.table else {})
    if "table" in options.parts and not options.table:
        parser.error("the part called table needs --table")
    comparison = Comparison()
    for name in options.parts or parts:
        with scratch_folder() as folder:
            parts[name](comparison, folder)


if __name__ == "__main__":
    main()
