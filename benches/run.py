#!/usr/bin/env python3
"""Time mgwhy on a large must-gather beside tools that only search or inflate it, and print a Markdown table.

Needs Linux, rg, gzip, tar and the PyPI package `cryptography`. The dumps take 2 GB under target/bench/.
"""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target/bench"
BINARY = ROOT / "target/release/mgwhy"
ROUNDS = 7
PENDING_AT_SCALE_1 = 1920

Command = list[str | Path]


@dataclass
class Cost:
    seconds: float = float("inf")
    megabytes: float = 0.0


def made(target: Path, command: Command) -> Path:
    """Runs a command that writes WORK/draft, unless an earlier run has left the target."""
    if not target.exists():
        subprocess.run(["rm", "-rf", WORK / "draft"], check=True)
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        (WORK / "draft").rename(target)
    return target


def dump(name: str, *options: str) -> Path:
    return made(WORK / name, [sys.executable, ROOT / "benches/large_dump.py", WORK / "draft", *options])


def measure(*commands: Command) -> list[Cost]:
    """Each command's best time and greatest memory. They take turns, so that noise hits all alike."""
    costs = [Cost() for _ in commands]
    for _ in range(ROUNDS):
        for cost, command in zip(costs, commands):
            start = time.perf_counter()
            _, _, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
            cost.seconds = min(cost.seconds, time.perf_counter() - start)
            cost.megabytes = max(cost.megabytes, usage.ru_maxrss / 1024)
    return costs


def check_answer(path: Path, scale: int) -> None:
    report = json.loads(subprocess.run([BINARY, path, "-o", "json"], capture_output=True, check=False).stdout)
    explained = sum(row["code"] == "external-ip-not-on-machine" for row in report["csrs"])
    if explained != PENDING_AT_SCALE_1 * scale or report["findings"][0]["basis"] != "replay-and-log":
        sys.exit(f"wrong answer on {path.name}")


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    WORK.mkdir(exist_ok=True)
    folder = dump("usual")
    archive = made(WORK / "usual.tar.gz", ["tar", "-czf", WORK / "draft", "-C", WORK, folder.name])
    small, large = dump("small", "--no-unrelated"), dump("large", "--no-unrelated", "--scale", "10")

    search: Command = ["rg", "-l", "csr-22c2g", folder]
    ours, plain, no_ignore = measure([BINARY, folder], search, [*search, "--no-ignore"])
    rows = [
        ("The folder", "`rg -l` for one CSR's name", [ours, plain]),
        ("The folder", "the same with `--no-ignore`", [ours, no_ignore]),
        ("The `.tar.gz`", "`gzip -t`", measure([BINARY, archive], ["gzip", "-t", archive])),
        ("Ten times the nodes, CSRs and log", "mgwhy at the usual size", measure([BINARY, large], [BINARY, small])),
    ]
    # A child's peak memory starts from its parent's, so the large reports are read only now.
    for path, scale in [(folder, 1), (archive, 1), (large, 10)]:
        check_answer(path, scale)

    print("| Whole diagnosis of | Time | Peak memory | Compared with | Its time | Ratio |\n|" + " --- |" * 6)
    for name, rival, (ours, theirs) in rows:
        times = f"{ours.seconds:.2f} s | {ours.megabytes:.0f} MB | {rival} | {theirs.seconds:.2f} s"
        print(f"| {name} | {times} | {ours.seconds / theirs.seconds:.2f} |")


if __name__ == "__main__":
    main()
