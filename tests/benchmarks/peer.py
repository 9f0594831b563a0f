#!/usr/bin/env python3
"""Times the interpreter against Mesa llvmpipe, interleaved in one run, and prints ratios.

SUITE is a folder with a cases.jsonl (`file` and `args` on each line); without one, the GLSL samples run.
Each ratio is taken within a round, and the median of the rounds is shown, since a machine's speed drifts.
"""
import argparse
import json
import re
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

from meshes import print_mesh_table
from timed_program import HEIGHT, WIDTH, Case, Fragstep, print_row

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
COLUMNS = {
    "frame": "Frame",
    "first": "First picture",
    "trace": "Trace",
    "threads": "Two threads",
    "pixels": "10x pixels",
    "memory": "MB at 4K",
}


def load_cases(suite: Path | None, only: str) -> list[Case]:
    if suite is None:
        cases = [Case(file, []) for file in sorted(SAMPLES.iterdir()) if file.suffix in (".glsl", ".frag")]
    else:
        lines = map(json.loads, (suite / "cases.jsonl").read_text().splitlines())
        cases = [Case((suite / line["file"]).resolve(), without_size(line.get("args", []), suite)) for line in lines]
    return [case for case in cases if re.search(only, case.file.name)]


def without_size(args: list[str], suite: Path) -> list[str]:
    """Also anchors texture paths, which a suite gives from its own folder."""
    kept: list[str] = []
    for flag, value in zip(args[::2], args[1::2]):
        if flag != "--size":
            kept += [flag, value.replace("=", f"={suite.resolve()}/", 1) if flag == "--texture" else value]
    return kept


def time_once(fragstep: Fragstep, case: Case, scaling: bool) -> dict[str, float]:
    ours, peer = fragstep.render(case), fragstep.render(case, "--backend", "gl")
    with tempfile.TemporaryDirectory() as scratch:
        trace, _ = fragstep.run("trace", case, "--pixel", f"{WIDTH // 2},{HEIGHT // 2}", "-o", f"{scratch}/trace.json")
    seconds = {
        "frame": median(ours["frame_seconds"]),
        "peer frame": median(peer["frame_seconds"]),
        "first": ours["compile_seconds"] + ours["frame_seconds"][0],
        "peer first": peer["compile_seconds"] + peer["frame_seconds"][0],
        "trace": trace["trace_seconds"],
    }
    if scaling:
        for name, threads in (("one thread", 1), ("two threads", 2)):
            repeats = max(4, round(0.4 / seconds["frame"]))  # A short frame needs many, for the threads to settle.
            seconds[name] = min(fragstep.render(case, threads=threads, repeats=repeats)["frame_seconds"])
        seconds["large"] = median(fragstep.render(case, size="2024x1138", repeats=1)["frame_seconds"])
    return seconds


def measure(fragstep: Fragstep, case: Case, rounds: int, scaling: bool) -> tuple[dict[str, float], dict[str, float]]:
    runs = [time_once(fragstep, case, scaling) for _ in range(rounds)]

    def ratio(above: str, below: str) -> float:
        return median(run[above] / run[below] for run in runs)

    ratios = {
        "frame": ratio("frame", "peer frame"),
        "first": ratio("first", "peer first"),
        "trace": ratio("trace", "peer first"),
    }
    if scaling:
        picture_bytes = 3840 * 2160 * 17  # Four floats and the discard flag.
        _, peak = fragstep.run("render", case, "--size", "3840x2160")
        ratios |= {
            # The best of each, since two virtual cores are at times the two threads of one real core.
            "threads": min(run["one thread"] for run in runs) / min(run["two threads"] for run in runs),
            "pixels": ratio("large", "frame"),
            "memory": (peak - picture_bytes) / 1e6,
        }
    return {key: median(run[key] for run in runs) for key in runs[0]}, ratios


def long_shader(functions: int) -> str:
    body = "".join(
        f"vec3 f{i}(vec3 p) {{\n  for (int j = 0; j < 2; ++j) {{\n    if (p.x > {i}.5) break;\n"
        f"    p = abs(p.yzx * 1.{i} - sin(p));\n  }}\n  return p;\n}}\n" for i in range(functions))
    calls = "".join(f"  p = f{i}(p);\n" for i in range(functions))
    return f"{body}void mainImage(out vec4 o, vec2 u) {{\n  vec3 p = u.xyx;\n{calls}  o = p.xyzz;\n}}\n"


def compile_growth(fragstep: Fragstep, rounds: int) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        cases = [Case(Path(scratch, f"{functions}.glsl"), []) for functions in (250, 2500)]
        for case in cases:
            case.file.write_text(long_shader(int(case.file.stem)))
        runs = [[fragstep.render(case, size="2x2")["compile_seconds"] for case in cases] for _ in range(3 * rounds)]
    return float(median(long / short for short, long in runs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary", type=lambda path: Path(path).resolve())
    parser.add_argument("suite", nargs="?", type=Path)
    parser.add_argument("--only", default="", help="run the shaders whose name matches this regex")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--quick", action="store_true", help="leave out threads, growth, memory and meshes")
    parser.add_argument("--meshes", action="store_true", help="time only the meshes")
    parser.add_argument("--simd", help="the instruction set of our frames, such as AVX2; by default the best")
    args = parser.parse_args()
    if args.suite is not None and not (args.suite / "cases.jsonl").is_file():
        parser.error(f"there is no cases.jsonl in {args.suite}")

    fragstep, rows = Fragstep(args.binary, args.simd), []
    if args.meshes:
        print_mesh_table(fragstep, args.rounds)
        return 0
    columns = list(COLUMNS)[:3] if args.quick else list(COLUMNS)
    print_row("Shader", ["ms", "llvmpipe ms", *(COLUMNS[key] for key in columns)])
    print_row("---", ["---:"] * (2 + len(columns)))
    for case in load_cases(args.suite, args.only):
        try:
            seconds, ratios = measure(fragstep, case, args.rounds, not args.quick)
        except RuntimeError as problem:
            print(f"left out: {problem}", file=sys.stderr)
            continue
        rows.append(ratios)
        times = [f"{seconds[key] * 1000:.1f}" for key in ("frame", "peer frame")]
        print_row(case.file.stem, times + [f"{ratios[key]:.3g}" for key in columns])
    if not rows:
        return 1
    print_row("Geometric mean", ["", ""] + [f"{geometric_mean(row[key] for row in rows):.3g}" for key in columns])
    if not args.quick:
        print(f"\nCompile time at ten times the source (20,000 lines against 2,000): "
              f"{compile_growth(fragstep, args.rounds):.1f} times\n")
        print_mesh_table(fragstep, args.rounds)
    return 0


if __name__ == "__main__":
    sys.exit(main())
