"""Checks `--format sarif` against the SARIF 2.1.0 schema. Takes the path of fragstep and of the package that has it."""
import json
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import jsonschema

with tarfile.open(sys.argv[2]) as package:
    SCHEMA = json.load(package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))

FILES = {
    "sound.frag": "void main() { gl_FragColor = vec4(1); }",
    "a b/névé #1.frag": "void main() {\n  gl_FragColor = vec4(sqrt(-gl_FragCoord.x));\n}",
    "broken.frag": "void main() { gl_FragColor = missing; }",
}


def places(folder, status, *arguments):
    run = subprocess.run([sys.argv[1], *arguments, "--format", "sarif"], cwd=folder, capture_output=True)
    assert run.returncode == status, run
    log = json.loads(run.stdout)
    jsonschema.validate(log, SCHEMA, format_checker=jsonschema.FormatChecker())
    rules = log["runs"][0]["tool"]["driver"]["rules"]
    found = []
    for result in log["runs"][0]["results"]:
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
        for location in result.get("locations", []):
            place = location["physicalLocation"]
            found.append((result["ruleId"], place["artifactLocation"]["uri"], *place["region"].values()))
    return found


with tempfile.TemporaryDirectory() as root:
    for name, text in FILES.items():
        Path(root, name).parent.mkdir(exist_ok=True)
        Path(root, name).write_text(text)
    assert places(root, 0, "check", "sound.frag") == []
    assert places(root, 2, "scan", "sound.frag", "--size", "wide") == []
    assert places(root, 1, "check", "absent.frag") == [("compile", "absent.frag", 1)]
    assert places(root, 1, "scan", str(Path(root).resolve()), "--size", "2x2") == [
        ("domain", "a%20b/n%C3%A9v%C3%A9%20%231.frag", 2, 23),
        ("compile", "broken.frag", 1, 30),
    ]
