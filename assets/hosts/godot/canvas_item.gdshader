// A canvas item that fills the picture.
#ifdef TYPE_canvas_item

uniform vec2 TEXTURE_PIXEL_SIZE : in(vertex, fragment, light), always, help("1 over the size of TEXTURE.");
bool AT_LIGHT_PASS : in(vertex, fragment), help("Always false in Godot 4.") = false;

#ifdef STAGE_vertex
attribute vec2 fragstep_UV;
#else
varying vec4 fragstep_COLOR;
#endif

uniform mat4 MODEL_MATRIX : in(vertex), help("From the item's space to the world.");
mat4 CANVAS_MATRIX : in(vertex), help("From the world to the picture's pixels.") = mat4(1.0);
mat4 SCREEN_MATRIX : in(vertex), help("From the picture's pixels to clip space.") =
    mat4(vec4(2.0 / fragstep_size.x, 0.0, 0.0, 0.0), vec4(0.0, 2.0 / fragstep_size.y, 0.0, 0.0),
         vec4(0.0, 0.0, 1.0, 0.0), vec4(-1.0, -1.0, 0.0, 1.0));
varying vec2 UV : inout(vertex), always, help("The texture coordinate, from 0 at the top left to 1.") =
    vec2(fragstep_UV.x, 1.0 - fragstep_UV.y);
varying vec4 COLOR : inout(vertex), always, help("The vertex's colour.") = vec4(1.0);
vec2 VERTEX : inout(vertex), always, help("The position in pixels, from the item's top left.") =
#ifdef MODE_world_vertex_coords
    (MODEL_MATRIX * vec4(UV * fragstep_size, 0.0, 1.0)).xy;
#else
    UV * fragstep_size;
#endif

void fragstep_vertex() {
#ifdef HAS_vertex
  vertex();
#endif
  vec4 place = vec4(VERTEX, 0.0, 1.0);
#if !defined(MODE_skip_vertex_transform) && !defined(MODE_world_vertex_coords)
  place = MODEL_MATRIX * place;
#endif
  gl_Position = fragstep_to_opengl(vec4((SCREEN_MATRIX * (CANVAS_MATRIX * place)).xy, 0.5, 1.0));
#ifdef USES_POINT_SIZE
  gl_PointSize = POINT_SIZE;
#endif
}

// A shader that names TEXTURE is meant for a picture. Any other may be meant for a plain rectangle, which is white.
uniform sampler2D TEXTURE : in(fragment, light), always,
#ifdef USES_TEXTURE
    stand_in,
#endif
    help("The item's own picture.");
uniform sampler2D NORMAL_TEXTURE : in(fragment), hint_normal, help("The item's normal map.");
uniform sampler2D SPECULAR_SHININESS_TEXTURE : in(fragment), help("The item's specular map.");

varying vec2 UV : in(fragment, light), always, help("The texture coordinate, from 0 at the top left to 1.");
vec4 COLOR : inout(fragment), in(light), always, output,
    help("Starts as the vertex's colour times TEXTURE at UV, and is the result.") =
    fragstep_COLOR * texture(TEXTURE, UV);
vec4 FRAGCOORD : in(fragment, light), always, help("The pixel's centre, from the top left.") =
    vec4(gl_FragCoord.xy, 0.0, 1.0);
vec2 SCREEN_PIXEL_SIZE : in(fragment), always, help("1 over the picture's size.") = 1.0 / fragstep_size;
vec2 VERTEX : inout(fragment), help("The position in the picture, in pixels.") = gl_FragCoord.xy;
vec4 REGION_RECT : in(fragment), help("The part of TEXTURE that is drawn: x, y, width and height, from 0 to 1.") =
    vec4(0.0, 0.0, 1.0, 1.0);
vec2 SHADOW_VERTEX : inout(fragment), help("Where shadows are looked up. There are none here.") = gl_FragCoord.xy;
vec3 LIGHT_VERTEX : inout(fragment), in(light), help("The point that is lit: pixels, then a height.") =
    vec3(gl_FragCoord.xy, 0.0);
vec4 SPECULAR_SHININESS : in(fragment, light), help("The specular colour, and the shininess.") =
    texture(SPECULAR_SHININESS_TEXTURE, UV);

vec3 fragstep_normal_of(vec2 texel) {
  vec2 slope = vec2(2.0 * texel.x - 1.0, 1.0 - 2.0 * texel.y);
  return vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));
}

vec3 NORMAL : inout(fragment), in(light), output, help("The normal for lighting, from NORMAL_TEXTURE.") =
    fragstep_normal_of(texture(NORMAL_TEXTURE, UV).xy);
vec3 NORMAL_MAP : inout(fragment), output, help("A texel of a normal map, which replaces NORMAL.") =
    vec3(0.0, 0.0, 1.0);
float NORMAL_MAP_DEPTH : inout(fragment), help("How strongly NORMAL_MAP counts.") = 1.0;

// Nothing casts a shadow here, so every point is as far from an occluder as Godot's field can say.
float texture_sdf(vec2 sdf_pos) { return 16384.0; }
vec2 texture_sdf_normal(vec2 sdf_pos) { return vec2(0.0); }
vec2 sdf_to_screen_uv(vec2 sdf_pos) { return sdf_pos / fragstep_size; }
vec2 screen_uv_to_sdf(vec2 uv) { return uv * fragstep_size; }

group_uniforms "The light (fragstep's, not Godot's)";
uniform vec3 fragstep_light_position : hint_range(0.0, 1.0),
    help("Across and down from 0 to 1, then the height, in heights of the picture.") = vec3(0.25, 0.25, 0.5);
uniform vec3 fragstep_light_color : source_color = vec3(1.0);
uniform float fragstep_light_energy : hint_range(0.0, 4.0) = 1.0;
uniform float fragstep_ambient : hint_range(0.0, 1.0), help("How much of COLOR shows without the light.") = 0.25;
group_uniforms;

vec4 LIGHT : inout(light), always, output, help("What the light adds; its alpha scales its colour.") = vec4(0.0);
vec4 LIGHT_COLOR : in(light), always, help("The light's colour.") = vec4(fragstep_light_color, 1.0);
float LIGHT_ENERGY : in(light), always, help("The light's strength.") = fragstep_light_energy;
vec3 LIGHT_POSITION : in(light), always, help("The light's place in pixels, then its height.") =
    fragstep_light_position * fragstep_size.xyy;
vec3 LIGHT_DIRECTION : in(light), always, help("The unit vector from LIGHT_VERTEX to the light.");
bool LIGHT_IS_DIRECTIONAL : in(light), help("False: the light here is a point.") = false;
vec4 SHADOW_MODULATE : inout(light), help("Multiplies shadows. There are none here.") = vec4(1.0);

#ifdef LIT
out vec4 fragstep_colour;
#endif

void fragstep_fragment() {
#ifdef HAS_fragment
  fragment();
#endif
#ifdef LIT
#ifdef USES_NORMAL_MAP
  vec3 mapped = vec3(2.0 * NORMAL_MAP.x - 1.0, 1.0 - 2.0 * NORMAL_MAP.y, NORMAL_MAP.z);
  NORMAL = mix(vec3(0.0, 0.0, 1.0), mapped, NORMAL_MAP_DEPTH);
#endif
  NORMAL = fragstep_unit(NORMAL);
  LIGHT_DIRECTION = fragstep_unit(LIGHT_POSITION - LIGHT_VERTEX);
#ifdef HAS_light
  light();
#else
  LIGHT = vec4(COLOR.rgb * LIGHT_COLOR.rgb * LIGHT_ENERGY * max(dot(NORMAL, LIGHT_DIRECTION), 0.0), 1.0);
#endif
#ifdef MODE_light_only
  fragstep_colour = vec4(COLOR.rgb + LIGHT.rgb * LIGHT.a, COLOR.a * LIGHT.a);
#else
  fragstep_colour = vec4(COLOR.rgb * fragstep_ambient + LIGHT.rgb * LIGHT.a, COLOR.a);
#endif
#endif
}

#endif
