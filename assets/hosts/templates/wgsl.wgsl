// A fragment shader. Its position is in pixels from the top left.

struct Frame {
    resolution: vec2f,
    time: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let uv = pixel.xy / frame.resolution;
    let wave = 0.5 + 0.5 * sin(20.0 * uv.x - 2.0 * frame.time);
    return vec4f(uv, wave, 1.0);
}
