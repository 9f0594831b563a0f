// What every type of Godot shader has. README.md in this folder explains the hints and the macros.
const float PI : everywhere, help("Half a turn, in radians.") = 3.14159265358979;
const float TAU : everywhere, help("A whole turn, in radians.") = 6.28318530717959;
const float E : everywhere, help("The base of natural logarithms.") = 2.71828182845905;
uniform float TIME : everywhere, always, help("The time in seconds.");
uniform vec2 fragstep_size;

int INSTANCE_ID : in(vertex), help("The instance's number, from 0.") = gl_InstanceID;
int VERTEX_ID : in(vertex), help("The vertex's number in the mesh.") = gl_VertexID;
vec4 INSTANCE_CUSTOM : in(vertex), help("A particle's or an instance's own data. Zeros here.") = vec4(0.0);
vec4 CUSTOM0 : in(vertex), help("A vertex's own data. Zeros here.") = vec4(0.0);
vec4 CUSTOM1 : in(vertex), help("A vertex's own data. Zeros here.") = vec4(0.0);
float POINT_SIZE : inout(vertex), help("The side of a point, in pixels.") = 1.0;

vec2 SCREEN_UV : in(fragment, light), always, help("The pixel's place, from 0 at the top left to 1.") =
    gl_FragCoord.xy / fragstep_size;
vec2 POINT_COORD : in(fragment, light), help("The place inside a point, from 0 to 1.") = gl_PointCoord;

// The shader's own, which the entry points call.
void vertex();
void fragment();
void light();

// `normalize`, but zero stays zero.
vec3 fragstep_unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// Godot's clip space has y down, and z from w at the near plane to 0 at the far plane.
vec4 fragstep_to_opengl(vec4 p) { return vec4(p.x, -p.y, p.w - 2.0 * p.z, p.w); }
