// A transition for gl-transitions. Drag `progress` in the Uniforms panel.

uniform float softness; // = 0.2

vec4 transition(vec2 uv) {
    float edge = progress * (1.0 + softness);
    float reached = 1.0 - smoothstep(edge - softness, edge, uv.x);
    return mix(getFromColor(uv), getToColor(uv), reached);
}
