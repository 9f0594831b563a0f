"""Times a lit, textured torus of more and more triangles against llvmpipe."""
import json
import math
import struct
import tempfile
from array import array
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from timed_program import Case, Fragstep, print_row

# Quads around the ring and around the tube; each is two triangles.
GRIDS = [(25, 20), (250, 200), (1000, 500)]

VERTEX = """#version 330 core
in vec3 position;
in vec3 normal;
in vec2 uv;
uniform mat4 model, view, projection;
out vec3 place;
out vec3 facing;
out vec2 texel;
void main() {
  place = vec3(model * vec4(position, 1.0));
  facing = mat3(model) * normal;
  texel = uv * vec2(4.0, 2.0);
  gl_Position = projection * view * vec4(place, 1.0);
}
"""
FRAGMENT = """#version 330 core
in vec3 place;
in vec3 facing;
in vec2 texel;
uniform sampler2D paint;
out vec4 colour;
void main() {
  vec3 n = normalize(facing);
  vec3 toLight = normalize(vec3(2.0, 3.0, 4.0) - place);
  vec3 halfway = normalize(toLight + normalize(vec3(0.0, 0.0, 3.0) - place));
  float shine = pow(max(dot(n, halfway), 0.0), 32.0);
  colour = vec4(texture(paint, texel).rgb * (0.1 + max(dot(n, toLight), 0.0)) + shine, 1.0);
}
"""
# The torus is tilted, and covers about two fifths of the picture.
MATRICES = {
    "model": "1,0,0,0,0,0.6,0.8,0,0,-0.8,0.6,0,0,0,0,1",
    "view": "1,0,0,0,0,1,0,0,0,0,1,0,0,0,-3,1",
    "projection": "1.35,0,0,0,0,2.4,0,0,0,0,-1.02,-1,0,0,-0.202,0",
}


def write_torus(path: Path, around: int, across: int) -> None:
    vertices, indices = array("f"), array("I")
    for i in range(around + 1):
        x, y = math.cos(i * math.tau / around), math.sin(i * math.tau / around)
        for j in range(across + 1):
            out, up = math.cos(j * math.tau / across), math.sin(j * math.tau / across)
            radius = 1 + 0.45 * out
            vertices.extend((x * radius, y * radius, 0.45 * up, x * out, y * out, up, i / around, j / across))
    for i in range(around):
        for first in range(i * (across + 1), i * (across + 1) + across):
            beside = first + across + 1
            indices.extend((first, beside, beside + 1, first, beside + 1, first + 1))

    binary = vertices.tobytes() + indices.tobytes()
    accessors = [{"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": len(vertices) // 8,
                  "type": kind} for offset, kind in ((0, "VEC3"), (12, "VEC3"), (24, "VEC2"))]
    accessors[0] |= {"min": [-1.45, -1.45, -0.45], "max": [1.45, 1.45, 0.45]}
    text = json.dumps({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3}]}],
        "accessors": [*accessors, {"bufferView": 1, "componentType": 5125, "count": len(indices), "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(vertices) * 4, "byteStride": 32},
                        {"buffer": 0, "byteOffset": len(vertices) * 4, "byteLength": len(indices) * 4}],
        "buffers": [{"byteLength": len(binary)}],
    }).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN") + binary
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def write_cases(folder: Path) -> list[Case]:
    (folder / "lit.vert").write_text(VERTEX)
    (folder / "lit.frag").write_text(FRAGMENT)
    texels = bytes(channel for y in range(256) for x in range(256) for channel in (x ^ y, x, y))
    (folder / "paint.tga").write_bytes(struct.pack("<2xB9xHHBx", 2, 256, 256, 24) + texels)
    shared = ["--vertex", "lit.vert", "--texture", "paint=paint.tga", "--cull", "back"]
    shared += [word for name, numbers in MATRICES.items() for word in ("--uniform", f"{name}={numbers}")]
    cases = []
    for around, across in GRIDS:
        write_torus(folder / f"{around}.glb", around, across)
        cases.append(Case(folder / "lit.frag", [*shared, "--mesh", f"{around}.glb"]))
    return cases


def print_mesh_table(fragstep: Fragstep, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # A child's peak memory starts from its parent's, so the big meshes are made in another process.
        with ProcessPoolExecutor(1) as maker:
            cases = maker.submit(write_cases, Path(scratch)).result()

        def seconds(case: Case, *extra: str) -> float:
            return float(median(fragstep.render(case, *extra, repeats=7)["frame_seconds"]))

        runs = [[(seconds(case), seconds(case, "--backend", "gl")) for case in cases] for _ in range(rounds)]
        peaks = [fragstep.run("render", case, "--threads", "1")[1] for case in cases]

    print_row("Triangles", ["ms", "llvmpipe ms", "Frame", "÷ row above", "MB"])
    print_row("---", ["---:"] * 5)
    for row, (around, across) in enumerate(GRIDS):
        times = [f"{median(run[row][side] for run in runs) * 1000:.1f}" for side in (0, 1)]
        ratio = median(run[row][0] / run[row][1] for run in runs)
        growth = f"{median(run[row][0] / run[row - 1][0] for run in runs):.3g}" if row > 0 else ""
        print_row(f"{2 * around * across:,}", [*times, f"{ratio:.3g}", growth, f"{peaks[row] / 1e6:.0f}"])
