#!/usr/bin/env python3
"""The same controller with no library: `hone predict` stays running, and answers each row before the next is sent."""
import csv
import subprocess
import sys
import time
from collections.abc import Sequence

INPUTS = ["car_x", "car_y", "ball_speed", "ball_heading"]


class Predictor:
    def __init__(self, inputs: Sequence[str], options: Sequence[str]) -> None:
        self.process = subprocess.Popen(
            ["hone", "predict", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", bufsize=1
        )
        assert self.process.stdin and self.process.stdout
        self.questions = csv.writer(self.process.stdin, lineterminator="\n")
        self.answers = csv.DictReader(self.process.stdout)
        self.questions.writerow(inputs)

    def ask(self, situation: Sequence[float]) -> dict[str, str]:
        self.questions.writerow(situation)
        answer = next(self.answers, None)
        if answer is None:
            raise BrokenPipeError
        return answer

    def close(self) -> int:
        self.process.communicate()
        return self.process.returncode


def control(predictor: Predictor) -> None:
    columns = [*INPUTS, "wait", "goal_prob"]
    times: list[float] = []
    print(*columns, sep=",")
    for line in sys.stdin:
        start = time.perf_counter()
        answer = predictor.ask([float(cell) for cell in line.split(",")[: len(INPUTS)]])
        times.append(time.perf_counter() - start)
        print(*(answer[name] for name in columns), sep=",", flush=True)
    if times:
        print(f"The median answer took {1000 * sorted(times)[len(times) // 2]:.2f} ms.", file=sys.stderr)


def main(model: str) -> int:
    try:
        predictor = Predictor(INPUTS, ["--model", model, "--maximize", "goal"])
        control(predictor)
    except BrokenPipeError:  # hone has said why it stopped
        return 2
    return predictor.close()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else "usage: coprocess.py MODEL < situations")
