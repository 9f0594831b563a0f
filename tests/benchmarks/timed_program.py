"""Runs the fragstep program for the benchmarks."""
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WIDTH, HEIGHT = 640, 360
PEER_ENVIRONMENT = {
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "GALLIUM_DRIVER": "llvmpipe",
    "LP_NUM_THREADS": "1",
    "MESA_SHADER_CACHE_DISABLE": "true",
}


@dataclass(frozen=True)
class Case:
    file: Path
    args: list[str]


@dataclass(frozen=True)
class Fragstep:
    binary: Path
    simd: str | None = None

    def run(self, command: str, case: Case, *extra: str) -> tuple[dict[str, Any], int]:
        """Returns the command's JSON and its peak memory in bytes."""
        words = [str(self.binary), command, case.file.name, *case.args, "--json", *extra]
        with subprocess.Popen(words, cwd=case.file.parent, env=os.environ | PEER_ENVIRONMENT, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            assert process.stdout is not None
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise RuntimeError(f"{' '.join(words[1:])} failed: {output.strip()[:200]}")
        return json.loads(output), usage.ru_maxrss * 1024

    def render(self, case: Case, *extra: str, size: str = f"{WIDTH}x{HEIGHT}", threads: int = 1,
               repeats: int = 3) -> dict[str, Any]:
        extra += ("--simd", self.simd) if self.simd else ()
        return self.run("render", case, "--size", size, "--threads", str(threads), "--repeat", str(repeats), *extra)[0]


def print_row(name: str, cells: list[str]) -> None:
    print(f"| {name[:36]:36} | " + " | ".join(f"{cell:>13}" for cell in cells) + " |", flush=True)
