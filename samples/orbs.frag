// Three glossy orbs on a tiled floor, found by raymarching.
// Click a pixel, then step into render() to follow its ray.

struct Ray {
    vec3 origin;
    vec3 direction;
};

struct Hit {
    float distance;
    int object;
};

const int NOTHING = 0, FLOOR = 1, CORAL = 2, TEAL = 3, GOLD = 4;
const vec3 SUN = normalize(vec3(-0.7, 0.55, 0.35));
const float FAR = 30.0;

float sphere(vec3 point, vec3 centre, float radius) {
    return length(point - centre) - radius;
}

Hit nearer(Hit a, Hit b) {
    if (a.distance < b.distance) return a;
    return b;
}

// How far the nearest orb is from a point, and which one it is.
Hit nearestOrb(vec3 point) {
    float bounce = 0.35 * abs(sin(2.0 * iTime + 0.6));
    Hit coral = Hit(sphere(point, vec3(0.0, 1.0, 0.0), 1.0), CORAL);
    Hit teal = Hit(sphere(point, vec3(-1.85, 0.6, 0.5), 0.6), TEAL);
    Hit gold = Hit(sphere(point, vec3(1.6, 0.45 + bounce, 0.9), 0.45), GOLD);
    return nearer(coral, nearer(teal, gold));
}

// Each stride is as long as the empty space around the ray allows.
Hit march(Ray ray) {
    Hit ground = Hit(FAR, NOTHING);
    if (ray.direction.y < 0.0) {
        ground = Hit(-ray.origin.y / ray.direction.y, FLOOR);
    }
    float travelled = 0.0;
    for (int i = 0; i < 64; i++) {
        Hit orb = nearestOrb(ray.origin + travelled * ray.direction);
        if (orb.distance < 0.001) return Hit(travelled, orb.object);
        travelled += orb.distance;
        if (travelled > min(ground.distance, FAR)) break;
    }
    return ground;
}

vec3 normalAt(vec3 point, int object) {
    if (object == FLOOR) return vec3(0.0, 1.0, 0.0);
    vec2 e = vec2(0.002, 0.0);
    vec3 nearby = vec3(nearestOrb(point + e.xyy).distance,
                       nearestOrb(point + e.yxy).distance,
                       nearestOrb(point + e.yyx).distance);
    return normalize(nearby - nearestOrb(point).distance);
}

// 0 in full shadow, 1 in full light. Near misses make the soft edge.
float sunlight(vec3 point, float sharpness) {
    float light = 1.0;
    float travelled = 0.05;
    for (int i = 0; i < 24 && travelled < 6.0; i++) {
        float gap = nearestOrb(point + travelled * SUN).distance;
        light = min(light, 0.5 + 0.5 * sharpness * gap / travelled);
        if (light < 0.0) break;
        travelled += max(gap, 0.04);
    }
    return smoothstep(0.0, 1.0, light);
}

vec3 sky(vec3 direction) {
    float height = sqrt(max(direction.y, 0.0));
    vec3 colour = mix(vec3(1.0, 0.62, 0.42), vec3(0.08, 0.25, 0.75), min(1.7 * height, 1.0));
    float glare = pow(max(dot(direction, SUN), 0.0), 120.0);
    return colour + glare * vec3(30.0, 24.0, 16.0);
}

vec3 paintOf(int object, vec3 point) {
    if (object == CORAL) return vec3(0.85, 0.09, 0.06);
    if (object == TEAL) return vec3(0.01, 0.42, 0.45);
    if (object == GOLD) return vec3(0.95, 0.52, 0.06);
    vec2 wave = sin(3.14159 * point.xz);
    float blur = 0.02 + 0.004 * dot(point.xz, point.xz);
    float tile = smoothstep(-blur, blur, wave.x * wave.y);
    return mix(vec3(0.07, 0.08, 0.12), vec3(0.48, 0.45, 0.44), tile);
}

vec3 shade(vec3 point, vec3 normal, int object) {
    vec3 paint = paintOf(object, point);
    float direct = max(dot(normal, SUN), 0.0) * sunlight(point, 9.0);
    float openness = 0.6 + 0.4 * normal.y;
    if (object == FLOOR) openness = min(0.1 + sqrt(abs(nearestOrb(point).distance)), 1.0);
    return paint * (direct * vec3(1.9, 1.5, 1.1) + openness * vec3(0.28, 0.36, 0.58));
}

// Follows a ray and its reflections.
vec3 render(Ray ray, int bounces) {
    vec3 colour = vec3(0.0);
    float weight = 1.0;
    for (int bounce = 0; bounce <= bounces; bounce++) {
        Hit hit = march(ray);
        if (hit.object == NOTHING) break;
        vec3 point = ray.origin + hit.distance * ray.direction;
        vec3 normal = normalAt(point, hit.object);
        float haze = smoothstep(6.0, FAR, hit.distance);
        float facing = clamp(-dot(ray.direction, normal), 0.0, 1.0);
        float mirror = 0.07 + 0.6 * pow(1.0 - facing, 5.0);
        vec3 surface = (1.0 - mirror) * shade(point, normal, hit.object);
        colour += weight * mix(surface, sky(ray.direction), haze);
        weight *= mirror * (1.0 - haze);
        ray = Ray(point + 0.01 * normal, reflect(ray.direction, normal));
    }
    return colour + weight * sky(ray.direction);
}

Ray cameraRay(vec2 screen, vec3 eye, vec3 target, float zoom) {
    vec3 forward = normalize(target - eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 up = cross(right, forward);
    return Ray(eye, normalize(screen.x * right + screen.y * up + zoom * forward));
}

vec3 toDisplay(vec3 light, float exposure) {
    return pow(1.0 - exp(-exposure * light), vec3(1.0 / 2.2));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    float orbit = 0.25 + 0.2 * iTime;
    vec3 eye = vec3(5.6 * sin(orbit), 1.6, 5.6 * cos(orbit));
    Ray ray = cameraRay(screen, eye, vec3(-0.1, 0.8, 0.0), 2.9);
    vec3 light = render(ray, 1);
    fragColor = vec4(toDisplay(light, 1.2), 1.0);
}
