// A pixel shader. Its position is in pixels from the top left.

cbuffer Frame {
    float2 resolution;
    float time;
};

float4 main(float4 pixel : SV_Position) : SV_Target {
    float2 uv = pixel.xy / resolution;
    float wave = 0.5 + 0.5 * sin(20.0 * uv.x - 2.0 * time);
    return float4(uv, wave, 1.0);
}
