// A rainbow over hills, with a planted bug: every band comes out red.
// Click one of the inner bands and step into rainbow() to find out why.

const int BANDS = 7;
const float OUTER_RADIUS = 1.45;
const float BAND_WIDTH = 0.055;

// Red at 0, through green, to violet near 1.
vec3 spectrum(float position) {
    vec3 peaks = vec3(0.0, 2.0, 4.0);
    vec3 away = abs(mod(5.2 * position - peaks + 3.0, 6.0) - 3.0);
    return clamp(2.0 - away, 0.0, 1.0);
}

vec3 bandColour(int band) {
    float position = float(band / BANDS);
    return mix(spectrum(position), vec3(1.0), 0.18);
}

// Paints the bow over what lies behind it.
vec3 rainbow(vec2 point, vec3 behind) {
    float radius = length(point - vec2(0.1, -0.75));
    float inwards = (OUTER_RADIUS - radius) / BAND_WIDTH;
    int band = int(floor(inwards));
    if (band < 0 || band >= BANDS) return behind;
    vec3 colour = bandColour(band);
    float cover = 1.0 - smoothstep(0.36, 0.5, abs(fract(inwards) - 0.5));
    return mix(behind, colour, 0.85 * cover);
}

vec3 sky(vec2 point) {
    vec3 colour = mix(vec3(1.0, 0.92, 0.78), vec3(0.25, 0.56, 0.88), smoothstep(-0.7, 1.1, point.y));
    float fromSun = length(point - vec2(-1.3, 0.62));
    colour += vec3(0.5, 0.35, 0.1) * exp(-3.5 * fromSun);
    return mix(vec3(1.0, 0.98, 0.86), colour, smoothstep(0.13, 0.14, fromSun));
}

vec3 cloud(vec2 point, vec2 centre, float size, vec3 behind) {
    vec2 local = (point - centre - vec2(0.08 * sin(0.3 * iTime + centre.x), 0.0)) / size;
    float edge = length(local - vec2(-0.1, 0.35)) - 0.62;
    edge = min(edge, length(local - vec2(0.6, 0.2)) - 0.45);
    edge = min(edge, length(vec2(max(abs(local.x) - 0.95, 0.0), local.y + 0.05)) - 0.32);
    vec3 colour = mix(vec3(0.82, 0.87, 0.97), vec3(1.0), smoothstep(-0.4, 0.4, local.y));
    return mix(colour, behind, smoothstep(0.0, 0.008, edge * size));
}

// Layer 0 is the farthest.
vec3 hill(vec2 point, float layer, vec3 behind) {
    float top = -0.3 - 0.16 * layer + 0.1 * sin(1.7 * point.x + 2.4 * layer) + 0.035 * sin(4.1 * point.x - layer);
    vec3 colour = mix(vec3(0.56, 0.78, 0.68), vec3(0.08, 0.4, 0.3), layer / 3.0);
    colour += vec3(0.14, 0.13, 0.0) * exp(-9.0 * abs(top - point.y));
    return mix(colour, behind, smoothstep(0.0, 0.008, point.y - top));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 point = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 colour = sky(point);
    colour = rainbow(point, colour);
    colour = cloud(point, vec2(1.15, 0.3), 0.3, colour);
    colour = cloud(point, vec2(-1.1, -0.02), 0.24, colour);
    for (int layer = 0; layer < 4; layer++) {
        colour = hill(point, float(layer), colour);
    }
    fragColor = vec4(colour, 1.0);
}
