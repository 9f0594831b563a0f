#!/usr/bin/env python3
"""Prints the site's size, and a frame's time in WebAssembly divided by the native build's with 128-bit vectors.

Both use one thread. The WebAssembly is the site's engine, run by Node.js. SUITE is as for peer.py.
"""
import argparse
import gzip
from pathlib import Path
from statistics import geometric_mean, median

from peer import load_cases
from timed_program import Case, Fragstep, print_row


def frame_seconds(fragstep: Fragstep, case: Case) -> float:
    return float(median(fragstep.render(case, repeats=5)["frame_seconds"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", type=Path)
    root = Path(__file__).resolve().parents[2]
    native, web = Fragstep(root / "build/fragstep", "SSE4"), Fragstep(root / "build-web/start")
    ratios = []
    print_row("Shader", ["Frame"])
    for case in load_cases(parser.parse_args().suite, ""):
        ratios.append(median(frame_seconds(web, case) / frame_seconds(native, case) for _ in range(3)))
        print_row(case.file.stem, [f"{ratios[-1]:.2f}"])
    print_row("Geometric mean", [f"{geometric_mean(ratios):.2f}"])
    files = [path for path in (root / "build-web/site").rglob("*") if path.is_file()]
    print(f"\nThe site takes {sum(len(gzip.compress(path.read_bytes())) for path in files) / 1e6:.2f} MB with gzip.")


if __name__ == "__main__":
    main()
