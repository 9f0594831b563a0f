#!/usr/bin/env python3
"""Checks that another platform's fragstep gives the same bits as this machine's, NaN's sign and payload apart.

It renders the property tests' programs, the samples, and the cases of each SUITE (a folder with a cases.jsonl).
Each platform must also open the other's traces.
"""
import argparse
import array
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"


def run(program, folder, *words):
    return subprocess.run([program, *map(str, words)], cwd=folder, capture_output=True, stdin=subprocess.DEVNULL,
                          timeout=600)


def picture_bits(path):
    data = path.read_bytes()
    words = array.array("I", data[10 + int.from_bytes(data[8:10], "little"):])
    return [word if word & 0x7fffffff <= 0x7f800000 else "nan" for word in words]


def compare_pictures(native, other, case):
    """Gives "same", "not drawn" if this machine draws nothing either, or what is wrong."""
    folder, words = case
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = Path(scratch, "ours.npy"), Path(scratch, "theirs.npy")
        if run(native, folder, "render", *words, "-o", ours).returncode != 0:
            return "not drawn"
        done = run(other, folder, "render", *words, "-o", theirs)
        if done.returncode != 0:
            return f"exited {done.returncode}: {done.stderr[-200:]!r}"
        same = ours.read_bytes() == theirs.read_bytes() or picture_bits(ours) == picture_bits(theirs)
        return "same" if same else "differs"


def compare_traces(native, other, case):
    folder, words = case
    stories = set()
    with tempfile.TemporaryDirectory() as scratch:
        for writer, reader in ((native, other), (other, native)):
            saved = Path(scratch, "saved.json")
            for done in (run(writer, folder, "trace", *words, "--pixel", "9,4", "-o", saved),
                         run(reader, folder, "trace", saved, "--format", "text")):
                if done.returncode != 0:
                    return f"a trace exited {done.returncode}: {done.stderr[-200:]!r}"
            stories.add(done.stdout)
    return "same" if len(stories) == 1 else "the traces differ"


def cases_of(suite):
    lines = map(json.loads, (suite / "cases.jsonl").read_text().splitlines())
    cases = {(line["file"], *line.get("args", [])) for line in lines}
    return [(suite, words) for words in sorted(cases)]


def report(title, compare, cases):
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(compare, cases))
    failures = [(case, outcome) for case, outcome in zip(cases, outcomes) if outcome not in ("same", "not drawn")]
    for (_, words), outcome in failures:
        print(f"FAIL {' '.join(words)}: {outcome}")
    print(f"{title}: {outcomes.count('same')} same, {len(failures)} failed, {outcomes.count('not drawn')} not drawn",
          flush=True)
    return not failures and "same" in outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="this machine's build folder")
    parser.add_argument("other", type=Path, help="what starts the other platform's fragstep")
    parser.add_argument("suites", nargs="*", type=Path)
    parser.add_argument("--programs", type=int, default=200, help="how many random programs of each kind")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth case of a suite")
    args = parser.parse_args()
    native, other = args.build.resolve() / "fragstep", args.other.resolve()
    run(other, ".", "--version").check_returncode()  # Alone, since Wine makes its prefix at the first start.

    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([args.build.resolve() / "tests/platforms/write_programs", str(args.programs)], cwd=folder,
                       check=True)
        programs = [(folder, (path.name, "--size", "19x9")) for path in sorted(Path(folder).iterdir())]
        files = [path for path in sorted(SAMPLES.iterdir()) if path.is_file() and path.suffix != ".md"]
        samples = [(SAMPLES, (str(path.relative_to(SAMPLES)), "--size", "48x27", "--time", "3.7"))
                   for path in files + sorted(SAMPLES.glob("*/*.json"))]
        groups = {"random programs": programs, "samples": samples}
        groups |= {suite.name: cases_of(suite)[::args.every] for suite in args.suites}
        passed = [report(title, lambda case: compare_pictures(native, other, case), cases)
                  for title, cases in groups.items() if cases]
        passed.append(report("traces", lambda case: compare_traces(native, other, case), samples[:2] + programs[-2:]))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
