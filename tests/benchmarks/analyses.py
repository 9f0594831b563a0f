#!/usr/bin/env python3
"""Times probe, profile and scan against a plain render, as whole commands in CPU time on one thread.

usage: analyses.py FRAGSTEP [SUITE] [--repeat N]

SUITE is a folder with a cases.jsonl of {"file", "args"}; without it the built-in samples are used.
The probe is the costly kind: the variable that the most often run assignment sets.
"""

import argparse
import json
import math
import re
import resource
import subprocess
from pathlib import Path
from typing import Any

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
ASSIGNED = re.compile(r"\b([A-Za-z_]\w*)(?:\.\w+)? *[-+*/]?=(?!=)")


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], folder: Path) -> tuple[float, dict[str, Any]]:
    before = cpu_seconds()
    result = subprocess.run([*command, "--threads", "1", "--json"], cwd=folder, capture_output=True, check=False)
    return cpu_seconds() - before, json.loads(result.stdout)


def hottest_probe(program: str, shader: list[str], folder: Path) -> list[str]:
    text = (folder / shader[0]).read_text(errors="replace").split("\n")
    lines = run([program, "profile", *shader], folder)[1]["lines"]
    for line in sorted(lines, key=lambda line: (-line["pixels"] * line["hits"], -line["cost"])):
        assigned = line["file"] == shader[0] and ASSIGNED.search(text[line["line"] - 1])
        if not assigned or re.search(r"\b(for|if)\b", text[line["line"] - 1]):
            continue
        probe = ["probe", "--line", str(line["line"]), "--expr", assigned[1]]
        if run([program, *probe, *shader], folder)[1]["ok"]:
            return probe
    raise SystemExit(f"{shader[0]} has no assignment to probe")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: str(Path(path).resolve()))
    parser.add_argument("suite", type=Path, nargs="?")
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    folder = options.suite or SAMPLES
    if options.suite:
        cases = map(json.loads, (folder / "cases.jsonl").read_text().splitlines())
        shaders = [[case["file"], *case.get("args", [])] for case in cases]
    else:
        shaders = [[path.name] for path in sorted(folder.iterdir())]

    print(f"{'shader':<44} {'render ms':>9} {'probe':>6} {'profile':>8} {'scan':>6}")
    rows = []
    for shader in shaders:
        commands = [["render"], hottest_probe(options.program, shader, folder), ["profile"], ["scan"]]
        rounds = [[run([options.program, *command, *shader], folder)[0] for command in commands]
                  for _ in range(options.repeat)]
        render, *others = map(min, zip(*rounds))
        rows.append([seconds / render for seconds in others])
        probe, profile, scan = rows[-1]
        print(f"{shader[0]:<44} {render * 1000:9.0f} {probe:6.2f} {profile:8.2f} {scan:6.2f}", flush=True)
    means = [math.prod(column) ** (1 / len(rows)) for column in zip(*rows)]
    print(f"{'geometric mean':<54} {means[0]:6.2f} {means[1]:8.2f} {means[2]:6.2f}")


if __name__ == "__main__":
    main()
