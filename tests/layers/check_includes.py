#!/usr/bin/env python3
"""Fails unless includes run one way: between the layers, and between the folders of each."""

import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["core", "interpreter", "ui", "app", "tests"]
INCLUDE = re.compile(r'^#include "(\w+/[^"]+)"', re.MULTILINE)


def folder_of(path: Path) -> str:
    return "/".join(path.parts[:2])


def main() -> None:
    needs: dict[str, set[str]] = defaultdict(set)
    for layer in LAYERS[:-1]:
        for file in (ROOT / layer).rglob("*"):
            if file.suffix not in (".h", ".cpp"):
                continue
            includer = file.relative_to(ROOT)
            for included in map(Path, INCLUDE.findall(file.read_text(encoding="utf-8"))):
                if LAYERS.index(included.parts[0]) > LAYERS.index(layer):
                    sys.exit(f"{includer} includes {included}, which is in a higher layer")
                # A header directly in a layer is its front door, which its own folders may implement.
                if len(included.parts) > 2 and folder_of(included) != folder_of(includer):
                    needs[folder_of(includer)].add(folder_of(included))
    try:
        print(*graphlib.TopologicalSorter(needs).static_order())
    except graphlib.CycleError as cycle:
        sys.exit("these folders include each other: " + " <- ".join(cycle.args[1]))


if __name__ == "__main__":
    main()
