// A fragment shader. Its position is in pixels from the top left.

@fragment
fn main(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let wave = 0.5 + 0.5 * sin(0.05 * pixel.xy);
    return vec4<f32>(wave, 0.5, 1.0);
}
