// Rain on a pond, in HLSL.
// Step into ripple() to see its parameters, and slope come back as an out argument.

cbuffer Frame {
    float2 resolution;
    float time;
};

static const int DROPS = 5;

float2 dropCentre(int drop) {
    float angle = 2.4 * drop;
    return (0.2 + 0.17 * drop) * float2(1.5 * cos(angle), 0.8 * sin(angle));
}

// The height of one drop's rings at a point, and how steeply they rise there.
float ripple(float2 position, float2 centre, float phase, out float2 slope) {
    float2 offset = position - centre;
    float radius = max(length(offset), 0.001);
    float fade = exp(-2.5 * radius);
    float wave = 34.0 * radius - phase;
    slope = offset / radius * fade * cos(wave);
    return fade * sin(wave);
}

float4 main(float4 pixel : SV_Position) : SV_Target {
    float2 position = (2.0 * pixel.xy - resolution) / resolution.y;
    float height = 0.0;
    float2 tilt = 0.0;
    for (int drop = 0; drop < DROPS; drop++) {
        float2 slope;
        height += ripple(position, dropCentre(drop), 4.0 * time + drop, slope);
        tilt += slope;
    }
    float3 normal = normalize(float3(-0.6 * tilt, 1.0));
    float light = saturate(dot(normal, normalize(float3(-0.5, -0.6, 0.7))));
    float3 water = lerp(float3(0.01, 0.1, 0.2), float3(0.1, 0.5, 0.6), light + 0.1 * height);
    return float4(water + 0.8 * pow(light, 40.0), 1.0);
}
