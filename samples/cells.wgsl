// Drifting cells, in WGSL.
// Step into consider() to see it change the caller's variable through a pointer.

struct Frame {
    resolution: vec2f,
    time: f32,
}

struct Nearest {
    first: f32,
    second: f32,
    cell: vec2i,
}

@group(0) @binding(0) var<uniform> frame: Frame;

override cellsAcross: f32 = 5.0;

// Two numbers from 0 to 1. Integer arithmetic gives the same ones on every GPU.
fn hash(cell: vec2i) -> vec2f {
    var bits = bitcast<vec2u>(cell) * vec2u(1597334673u, 3812015801u);
    bits = (bits.x ^ bits.y) * vec2u(1597334673u, 3812015801u);
    return vec2f(bits >> vec2u(8u)) / 16777216.0;
}

fn consider(nearest: ptr<function, Nearest>, cell: vec2i, position: vec2f) {
    let centre = vec2f(cell) + 0.5 + 0.4 * sin(frame.time + 6.2832 * hash(cell));
    let gap = distance(position, centre);
    if gap < (*nearest).first {
        *nearest = Nearest(gap, (*nearest).first, cell);
    } else {
        (*nearest).second = min((*nearest).second, gap);
    }
}

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let position = cellsAcross * pixel.xy / frame.resolution.y;
    var nearest = Nearest(8.0, 8.0, vec2i());
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let offset = vec2i(neighbour % 3, neighbour / 3) - 1;
        consider(&nearest, vec2i(floor(position)) + offset, position);
    }
    let tint = mix(vec3f(0.9, 0.35, 0.2), vec3f(1.0, 0.8, 0.35), hash(nearest.cell).x);
    let wall = smoothstep(0.0, 0.12, nearest.second - nearest.first);
    return vec4f(tint * (0.15 + 0.85 * wall) * (1.0 - 0.5 * nearest.first), 1.0);
}
