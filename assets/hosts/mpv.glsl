in vec2 hook_position;
uniform float random;
uniform int frame;
uniform vec2 input_size;
uniform vec2 target_size;
uniform vec2 tex_offset;
vec4 linearize(vec4 colour) { return vec4(pow(max(colour.rgb, 0.0), vec3(2.4)), colour.a); }
vec4 delinearize(vec4 colour) { return vec4(pow(max(colour.rgb, 0.0), vec3(1.0 / 2.4)), colour.a); }
