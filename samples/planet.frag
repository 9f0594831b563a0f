// A ringed planet with a hidden NaN: a thin line of its pixels has no colour.
// Ask where the NaN began, or run: fragstep scan sample:planet

const vec3 SUN = normalize(vec3(-0.75, 0.35, 0.56));
const vec3 AXIS = normalize(vec3(-0.3, 0.92, 0.27));
const float RADIUS = 0.62;

float hash(vec2 cell) {
    return fract(9137.43 * sin(dot(cell, vec2(0.731, 1.917))));
}

float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 blend = smoothstep(0.0, 1.0, point - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), blend.x),
               mix(hash(cell + vec2(0.0, 1.0)), hash(cell + vec2(1.0, 1.0)), blend.x), blend.y);
}

vec3 space(vec2 point) {
    vec2 cell = floor(9.0 * point);
    vec2 star = (cell + 0.15 + 0.7 * vec2(hash(cell), hash(cell + 17.0))) / 9.0;
    float shine = pow(hash(cell + 5.0), 12.0) * exp(-210.0 * length(point - star));
    float gas = noise(1.2 * point + 4.0) * (0.7 + 0.3 * noise(3.5 * point));
    return vec3(0.001, 0.001, 0.005) + gas * gas * vec3(0.012, 0.006, 0.035) + vec3(2.0 * shine);
}

// How much of the rings' plane is filled, this many planet radii out.
float ringDensity(float radius) {
    float extent = smoothstep(1.3, 1.4, radius) * (1.0 - smoothstep(2.25, 2.3, radius));
    float gap = smoothstep(0.02, 0.05, abs(radius - 1.92));
    return extent * gap * (0.35 + 0.6 * noise(vec2(24.0 * radius, 0.0)));
}

// The point of the unit sphere that is seen at `disc`.
vec3 surfaceAt(vec2 disc) {
    float height = sqrt(1.0 - dot(disc, disc));
    return vec3(disc, height);
}

vec3 planet(vec2 disc) {
    vec3 normal = surfaceAt(disc);
    float latitude = dot(normal, AXIS);
    float storms = noise(vec2(5.0 * normal.x + 0.3 * iTime, 14.0 * latitude));
    float belt = noise(vec2(13.0 * latitude + 0.7 * storms, 3.0));
    vec3 paint = mix(vec3(0.55, 0.17, 0.06), vec3(0.95, 0.72, 0.42), belt);
    float toRings = -latitude / dot(SUN, AXIS);
    float shadow = toRings > 0.0 ? ringDensity(length(normal + toRings * SUN)) : 0.0;
    float light = max(dot(normal, SUN), 0.0) * (1.0 - 0.9 * shadow);
    float rim = pow(1.0 - normal.z, 3.0);
    return paint * (1.15 * light + 0.004) + rim * (light + 0.03) * vec3(0.15, 0.3, 0.7);
}

vec3 rings(vec2 disc, vec3 behind) {
    vec3 point = vec3(disc, -dot(disc, AXIS.xy) / AXIS.z);
    if (point.z < 0.0 && length(disc) < 1.0) return behind;
    float radius = length(point);
    float sunwards = dot(point, SUN);
    float light = sunwards < 0.0 ? smoothstep(0.95, 1.05, length(point - sunwards * SUN)) : 1.0;
    vec3 paint = mix(vec3(0.8, 0.55, 0.33), vec3(0.45, 0.47, 0.6), smoothstep(1.5, 2.3, radius));
    return mix(behind, paint * (0.02 + 0.8 * light), ringDensity(radius));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 point = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec2 disc = point / RADIUS;
    float pixel = 2.0 / (RADIUS * iResolution.y);
    float cover = 1.0 - smoothstep(1.0 - pixel, 1.0 + 0.3 * pixel, length(disc));
    vec3 colour = space(point);
    if (cover > 0.0) {
        colour = mix(colour, planet(disc), cover);
    }
    colour = rings(disc, colour);
    fragColor = vec4(pow(colour, vec3(1.0 / 2.2)), 1.0);
}
