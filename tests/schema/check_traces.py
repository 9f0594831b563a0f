"""Checks what `fragstep trace` writes against docs/trace.schema.json. Takes the path of fragstep."""
import json
import subprocess
import sys
from pathlib import Path

import jsonschema

HERE = Path(__file__).resolve().parent
FORMATS = HERE.parent / "formats"
SCHEMA = json.loads((HERE.parent.parent / "docs" / "trace.schema.json").read_text())


def trace(*arguments):
    return json.loads(subprocess.run([sys.argv[1], "trace", *arguments], check=True, stdout=subprocess.PIPE).stdout)


def closed(schema):
    """The schema lets later versions add keys. This one does not, so that every key we write is documented."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    return {key: closed(part) for key, part in schema.items()} | (
        {"additionalProperties": False} if "properties" in schema else {})


jsonschema.Draft202012Validator.check_schema(SCHEMA)
validator = jsonschema.Draft202012Validator(closed(SCHEMA))
whole = trace(HERE / "every_event.frag", "--size", "3x3", "--pixel", "1,0")
for document in (whole,
                 trace(HERE / "every_event.frag", "--size", "3x3", "--pixel", "2,2"),
                 trace(HERE / "every_event.frag", "--mesh", "quad", "--size", "3x3", "--pixel", "1,1"),
                 trace(HERE / "every_event.frag", "--mesh", "quad", "--vertex-id", "1"),
                 json.loads((FORMATS / "trace-v1-vertex.json").read_text()),
                 trace(FORMATS / "trace-skia-20220209.json"),
                 json.loads((FORMATS / "trace-v1.json").read_text())):
    validator.validate(document)

assert {site["kind"] for site in whole["sites"]} == set(SCHEMA["$defs"]["site"]["properties"]["kind"]["enum"])
whole["events"].append({"op": "var", "name": "x"})
assert not validator.is_valid(whole)
