// The camera of a spatial shader, and its vertex stage.
#ifdef TYPE_spatial

bool OUTPUT_IS_SRGB : everywhere, help("False: colours are linear, as in the Forward+ renderer.") = false;
float CLIP_SPACE_FAR : everywhere, help("The z of the far plane in clip space.") = 0.0;
bool IN_SHADOW_PASS : everywhere, help("False: no shadows are drawn here.") = false;
float EXPOSURE : everywhere, help("The camera's exposure. 1 here.") = 1.0;

uniform mat4 MODEL_MATRIX : in(vertex, fragment, light), help("From the mesh's space to the world.");
uniform mat4 VIEW_MATRIX : in(vertex, fragment, light), help("From the world to view space.");
uniform mat4 INV_VIEW_MATRIX : in(vertex, fragment, light), help("From view space to the world.");
uniform mat4 fragstep_GL_PROJECTION_MATRIX;
uniform mat4 fragstep_GL_INV_PROJECTION_MATRIX;
const mat4 fragstep_from_opengl = mat4(1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, -0.5, 0.0, 0.0, 0.0, 0.5, 1.0);
const mat4 fragstep_into_opengl = mat4(1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, -2.0, 0.0, 0.0, 0.0, 1.0, 1.0);
mat4 PROJECTION_MATRIX : inout(vertex), in(fragment, light),
    help("From view space to clip space, where y runs down and the near plane has the depth 1.") =
    fragstep_from_opengl * fragstep_GL_PROJECTION_MATRIX;
mat4 INV_PROJECTION_MATRIX : in(vertex, fragment, light), help("From clip space to view space.") =
    fragstep_GL_INV_PROJECTION_MATRIX * fragstep_into_opengl;
mat3 MODEL_NORMAL_MATRIX : in(vertex, fragment), help("Takes a normal from the mesh's space to the world.") =
    transpose(inverse(mat3(MODEL_MATRIX)));
mat4 MODELVIEW_MATRIX : inout(vertex), help("From the mesh's space to view space.") = VIEW_MATRIX * MODEL_MATRIX;
mat3 MODELVIEW_NORMAL_MATRIX : inout(vertex), help("Takes a normal from the mesh's space to view space.") =
    mat3(VIEW_MATRIX) * MODEL_NORMAL_MATRIX;
mat4 MAIN_CAM_INV_VIEW_MATRIX : in(vertex), help("From the main camera's view space to the world.") = INV_VIEW_MATRIX;
vec2 VIEWPORT_SIZE : in(vertex, fragment, light), help("The picture's size in pixels.") = fragstep_size;
vec3 NODE_POSITION_WORLD : in(vertex, fragment), help("The mesh's origin in the world.") = MODEL_MATRIX[3].xyz;
vec3 NODE_POSITION_VIEW : in(vertex, fragment), help("The mesh's origin in view space.") =
    (VIEW_MATRIX * MODEL_MATRIX[3]).xyz;
vec3 CAMERA_POSITION_WORLD : in(vertex, fragment), help("The camera's place in the world.") = INV_VIEW_MATRIX[3].xyz;
vec3 CAMERA_DIRECTION_WORLD : in(vertex, fragment), help("The camera's z axis, which points away from what it sees.") =
    INV_VIEW_MATRIX[2].xyz;
uint CAMERA_VISIBLE_LAYERS : in(vertex, fragment), help("A bit for each layer that the camera sees: all 20.") = 0xfffffu;
int VIEW_INDEX : in(vertex, fragment), help("The eye that is drawn. VIEW_MONO_LEFT here.") = 0;
int VIEW_MONO_LEFT : in(vertex, fragment), help("The VIEW_INDEX of the left eye, or the only one.") = 0;
int VIEW_RIGHT : in(vertex, fragment), help("The VIEW_INDEX of the right eye.") = 1;
vec3 EYE_OFFSET : in(vertex, fragment), help("The eye's offset from the camera. Zeros here.") = vec3(0.0);

#ifdef STAGE_vertex
attribute vec3 fragstep_VERTEX;
attribute vec3 fragstep_NORMAL;
attribute vec4 fragstep_TANGENT;
attribute vec2 fragstep_UV;
attribute vec4 fragstep_COLOR;
#endif

#if defined(MODE_world_vertex_coords) && !defined(MODE_skip_vertex_transform)
#define PLACED(point) (MODEL_MATRIX * vec4(point, 1.0)).xyz
#define TURNED(direction) (MODEL_NORMAL_MATRIX * (direction))
#define TO_VIEW VIEW_MATRIX
#define NORMAL_TO_VIEW mat3(VIEW_MATRIX)
#else
#define PLACED(point) point
#define TURNED(direction) direction
#define TO_VIEW MODELVIEW_MATRIX
#define NORMAL_TO_VIEW MODELVIEW_NORMAL_MATRIX
#endif

varying vec3 VERTEX : inout(vertex), always,
    help("The position in the mesh's space, or under world_vertex_coords in the world.") = PLACED(fragstep_VERTEX);
varying vec3 NORMAL : inout(vertex), always, help("The normal, in the space of VERTEX.") = TURNED(fragstep_NORMAL);
varying vec3 TANGENT : inout(vertex), always, help("The direction in which UV.x grows.") = TURNED(fragstep_TANGENT.xyz);
varying vec3 BINORMAL : inout(vertex), always, help("The direction that is up in a texture.") =
    TURNED(cross(fragstep_NORMAL, fragstep_TANGENT.xyz) * fragstep_TANGENT.w);
varying vec2 UV : inout(vertex), always, help("The texture coordinate, with 0 at the top left.") =
    vec2(fragstep_UV.x, 1.0 - fragstep_UV.y);
varying vec2 UV2 : inout(vertex), help("The second texture coordinate. It starts as UV here.") = UV;
varying vec4 COLOR : inout(vertex), help("The vertex's colour.") = fragstep_COLOR;
vec4 POSITION : inout(vertex), help("If it is used, the position in clip space, in place of VERTEX.") = vec4(1.0);
float ROUGHNESS : inout(vertex), help("The roughness for lighting by vertex, which is not done here.") = 1.0;
float Z_CLIP_SCALE : inout(vertex), help("Below 1, moves the depth towards the camera.") = 1.0;
uvec4 BONE_INDICES : in(vertex), help("The vertex's bones. Zeros here.") = uvec4(0u);
vec4 BONE_WEIGHTS : in(vertex), help("The weights of the vertex's bones. Zeros here.") = vec4(0.0);
vec4 CUSTOM2 : in(vertex), help("A vertex's own data. Zeros here.") = vec4(0.0);
vec4 CUSTOM3 : in(vertex), help("A vertex's own data. Zeros here.") = vec4(0.0);

void fragstep_vertex() {
#ifdef HAS_vertex
  vertex();
#endif
#ifndef MODE_skip_vertex_transform
  VERTEX = (TO_VIEW * vec4(VERTEX, 1.0)).xyz;
  NORMAL = fragstep_unit(NORMAL_TO_VIEW * NORMAL);
  TANGENT = fragstep_unit(NORMAL_TO_VIEW * TANGENT);
  BINORMAL = fragstep_unit(NORMAL_TO_VIEW * BINORMAL);
#endif
#ifdef USES_POSITION
  vec4 clip = POSITION;
#else
  vec4 clip = PROJECTION_MATRIX * vec4(VERTEX, 1.0);
#endif
#ifdef USES_Z_CLIP_SCALE
  clip.z = mix(clip.w, clip.z, Z_CLIP_SCALE);
#endif
  gl_Position = fragstep_to_opengl(clip);
#ifdef USES_POINT_SIZE
  gl_PointSize = POINT_SIZE;
#endif
}

#endif
