#!/usr/bin/env python3
"""Measures how well scan predicts where llvmpipe draws another picture, on random single-pass Shadertoys.

usage: portability.py FRAGSTEP FOLDER [--seed N] [--count N] [--cache FOLDER]

FOLDER holds Shadertoy's JSON, one shader to a file. Shaders that either renderer refuses are passed over.
Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timed_program import PEER_ENVIRONMENT

WIDTH, HEIGHT, TIME = 64, 36, 3.7
TOLERANCE = 4 / 255
MOST_DIFFERING = 0.05
LEAST_ACCOUNTED, MOST_ALARMS = 0.99, 0.10
SECONDS = 120
# Every driver computes the formula of a smoothstep whose edges are reversed.
NEVER_A_CAUSE = {"reversed-edges"}
OF_OTHER_GPUS = {"unstable", "precision-loss", "derivative-seam", "exact-varying", "unwritten-output"}


@dataclass(frozen=True)
class Outcome:
    name: str
    differing: float  # The share of the pixels.
    unstable: bool
    cause: str | None
    warnings: list[str]  # The findings of other GPUs that would fail a script.

    @property
    def matches(self) -> bool:
        return self.differing <= MOST_DIFFERING


def run(program: Path, command: str, shader: Path, *extra: str) -> dict[str, Any] | None:
    words = [str(program), command, str(shader), "--size", f"{WIDTH}x{HEIGHT}", "--time", str(TIME), "--threads", "1"]
    try:
        result = subprocess.run([*words, "--json", *extra], env=os.environ | PEER_ENVIRONMENT, capture_output=True,
                                timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return None
    return json.loads(result.stdout) if result.returncode == 0 else None


def single_pass_shaders(folder: Path, seed: int) -> Iterator[Path]:
    files = sorted(folder.rglob("*.json"))
    random.Random(seed).shuffle(files)
    for file in files:
        try:
            document = json.loads(file.read_bytes())
            passes = document.get("Shader", document)["renderpass"]
        except (ValueError, KeyError, AttributeError):
            continue
        if [one["type"] for one in passes if one["type"] != "common"] == ["image"]:
            yield file


def shown_channels(picture: Path) -> list[float]:
    """Red, green and blue of each pixel of an .npy file, clamped as a screen does; NaN shows as 0."""
    floats = array("f", picture.read_bytes()[-WIDTH * HEIGHT * 16:])
    return [min(value, 1.0) if value > 0 else 0.0 for index, value in enumerate(floats) if index % 4 != 3]


def share_differing(ours: Path, theirs: Path) -> float:
    pairs = enumerate(zip(shown_channels(ours), shown_channels(theirs)))
    return len({index // 3 for index, (a, b) in pairs if abs(a - b) > TOLERANCE}) / (WIDTH * HEIGHT)


def cause_of_difference(program: Path, shader: Path) -> str | None:
    """The finding that best fits the pixels that differ, among those that lie in at least half of these pixels."""
    comparison = run(program, "compare", shader, "--tolerance", str(TOLERANCE))
    for cause in comparison["causes"] if comparison else []:
        if cause["check"] not in NEVER_A_CAUSE and 2 * cause["differing"] >= comparison["differing"]:
            return f"{cause['check']} at line {cause['line']}"
    return None


def measure(program: Path, shader: Path, cache: Path, scratch: Path) -> Outcome | None:
    ours, theirs, refused = scratch / "ours.npy", cache / f"{shader.stem}.npy", cache / f"{shader.stem}.refused"
    if refused.exists() or not run(program, "render", shader, "-o", str(ours)):
        return None
    if not theirs.exists() and not run(program, "render", shader, "--backend", "gl", "-o", str(theirs)):
        refused.touch()
        return None
    scan = run(program, "scan", shader)
    if not scan:
        raise SystemExit(f"{shader} renders, but its scan fails")
    differing = share_differing(ours, theirs)
    warnings = [f"{finding['check']} at line {finding['line']}" for finding in scan["findings"]
                if finding["check"] in OF_OTHER_GPUS and finding["severity"] != "note"]
    return Outcome(shader.stem, differing, any(finding["kind"] == "unstable" for finding in scan["findings"]),
                   cause_of_difference(program, shader) if differing > MOST_DIFFERING else None, warnings)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--cache", type=Path, help="keeps llvmpipe's pictures between runs")
    options = parser.parse_args()

    outcomes: list[Outcome] = []
    passed_over = 0
    with tempfile.TemporaryDirectory() as scratch:
        cache = options.cache or Path(scratch)
        cache.mkdir(parents=True, exist_ok=True)
        for shader in single_pass_shaders(options.folder, options.seed):
            outcome = measure(options.program, shader, cache, Path(scratch))
            if not outcome:
                passed_over += 1
                continue
            outcomes.append(outcome)
            if not outcome.matches:
                print(f"{outcome.name}: {outcome.differing:.0%} differ; {outcome.cause or 'UNEXPLAINED'}", flush=True)
            elif outcome.unstable:
                print(f"{outcome.name}: matches, but is called unstable", flush=True)
            if outcome.warnings:
                print(f"{outcome.name}: warns of {', '.join(outcome.warnings)}", flush=True)
            if len(outcomes) == options.count:
                break
    if not outcomes:
        raise SystemExit(f"no single-pass Shadertoy in {options.folder} runs on both renderers")

    matching = sum(outcome.matches for outcome in outcomes)
    explained = sum(outcome.cause is not None for outcome in outcomes)
    alarms = sum(outcome.matches and outcome.unstable for outcome in outcomes)
    accounted, alarm_rate = (matching + explained) / len(outcomes), alarms / max(matching, 1)
    print(f"{len(outcomes)} shaders ({passed_over} more were refused): {matching} match, {explained} are explained")
    print(f"match or are explained: {accounted:.1%} (target: at least {LEAST_ACCOUNTED:.0%})")
    print(f"match but are called unstable: {alarms}, or {alarm_rate:.1%} (target: at most {MOST_ALARMS:.0%})")
    return 0 if accounted >= LEAST_ACCOUNTED and alarm_rate <= MOST_ALARMS else 1


if __name__ == "__main__":
    sys.exit(main())
