// The fragment stage of a spatial shader, and the plain light that stands in for Godot's renderer.
#ifdef TYPE_spatial

#ifdef STAGE_fragment
varying vec3 fragstep_NORMAL;
varying vec3 fragstep_TANGENT;
varying vec3 fragstep_BINORMAL;
#endif

varying vec3 VERTEX : in(fragment), always, help("The position in view space.");
varying vec2 UV : in(fragment, light), always, help("The texture coordinate, with 0 at the top left.");
varying vec2 UV2 : in(fragment, light), help("The second texture coordinate.");
varying vec4 COLOR : in(fragment), help("The vertices' colour.");
vec3 VIEW : in(fragment, light), always, help("The unit vector to the camera, in view space.") = -fragstep_unit(VERTEX);
vec4 FRAGCOORD : in(fragment, light), always,
    help("The pixel's centre from the top left, the depth (1 at the near plane), and 1 / w.") =
    vec4(gl_FragCoord.xy, 1.0 - gl_FragCoord.z, gl_FragCoord.w);
bool FRONT_FACING : in(fragment), always, help("Whether the triangle faces the camera.") = gl_FrontFacing;

vec3 ALBEDO : inout(fragment), in(light), always, output, help("The surface's colour, linear.") = vec3(1.0);
float ALPHA : inout(fragment, light), always, output, help("The opacity.") = 1.0;
vec3 NORMAL : inout(fragment), in(light), always, output, help("The unit normal, in view space.") =
#if defined(MODE_cull_disabled) || defined(MODE_cull_front)
    (FRONT_FACING ? 1.0 : -1.0) *
#endif
    fragstep_unit(fragstep_NORMAL);
float METALLIC : inout(fragment), in(light), always, output, help("From 0 to 1.") = 0.0;
float ROUGHNESS : inout(fragment), in(light), always, output, help("From 0, a mirror, to 1.") = 1.0;
float SPECULAR : inout(fragment), always, output, help("How much a surface that is no metal reflects.") = 0.5;
vec3 EMISSION : inout(fragment), always, output, help("The light that the surface gives off.") = vec3(0.0);
float AO : inout(fragment), always, output, help("How much of the ambient light arrives.") = 1.0;
float AO_LIGHT_AFFECT : inout(fragment), output, help("How much AO darkens direct light too.") = 0.0;
vec3 TANGENT : inout(fragment), output, help("The direction in which UV.x grows, in view space.") =
    fragstep_unit(fragstep_TANGENT);
vec3 BINORMAL : inout(fragment), output, help("The direction that is up in a texture, in view space.") =
    fragstep_unit(fragstep_BINORMAL);
vec3 NORMAL_MAP : inout(fragment), output, help("A texel of a normal map, which bends NORMAL.") = vec3(0.5);
float NORMAL_MAP_DEPTH : inout(fragment), output, help("How strongly NORMAL_MAP counts.") = 1.0;
float ALPHA_SCISSOR_THRESHOLD : inout(fragment), output, help("A fragment with less ALPHA is discarded.") = 1.0;
float PREMUL_ALPHA_FACTOR : inout(fragment), output, help("Multiplies the colour under blend_premul_alpha.") = 1.0;
float DEPTH : inout(fragment), output, help("If it is used, the fragment's depth: 1 at the near plane.");

#define UNLIT(what) output, help(what, " The lighting here ignores it.")
vec3 LIGHT_VERTEX : inout(fragment), UNLIT("The point that is lit, in view space.") = VERTEX;
vec3 BENT_NORMAL_MAP : inout(fragment), UNLIT("A texel of a map of bent normals.") = vec3(0.5);
float RIM : inout(fragment), in(light), UNLIT("The strength of rim lighting.") = 0.0;
float RIM_TINT : inout(fragment), in(light), UNLIT("How much ALBEDO tints the rim.") = 0.0;
float CLEARCOAT : inout(fragment), in(light), UNLIT("The strength of a clear coat.") = 0.0;
float CLEARCOAT_ROUGHNESS : inout(fragment), in(light), UNLIT("The roughness of the clear coat.") = 0.0;
float ANISOTROPY : inout(fragment), in(light), UNLIT("How far highlights are stretched.") = 0.0;
vec2 ANISOTROPY_FLOW : inout(fragment), UNLIT("The direction in which highlights are stretched.") = vec2(1.0, 0.0);
vec3 BACKLIGHT : inout(fragment), in(light), UNLIT("The colour of light that comes through from behind.") = vec3(0.0);
float SSS_STRENGTH : inout(fragment), UNLIT("The strength of subsurface scattering.") = 0.0;
vec4 SSS_TRANSMITTANCE_COLOR : inout(fragment), UNLIT("The colour of light that passes through.") =
    vec4(0.0, 0.0, 0.0, 1.0);
float SSS_TRANSMITTANCE_DEPTH : inout(fragment), UNLIT("How deep light passes.") = 0.0;
float SSS_TRANSMITTANCE_BOOST : inout(fragment), UNLIT("Brightens light that passes through.") = 0.0;
vec4 FOG : inout(fragment), UNLIT("The fog's colour and amount.") = vec4(0.0);
vec4 RADIANCE : inout(fragment), UNLIT("Replaces the environment's reflections.") = vec4(0.0);
vec4 IRRADIANCE : inout(fragment), UNLIT("Replaces the environment's ambient light.") = vec4(0.0);
float ALPHA_HASH_SCALE : inout(fragment), UNLIT("The scale of dithered transparency.") = 1.0;
float ALPHA_ANTIALIASING_EDGE : inout(fragment), UNLIT("The ALPHA at which edges are smoothed.") = 0.0;
vec2 ALPHA_TEXTURE_COORDINATE : inout(fragment), UNLIT("The texel whose ALPHA is smoothed.") = vec2(0.0);

group_uniforms "The light (fragstep's, not Godot's)";
uniform vec3 fragstep_light_direction : hint_range(-1.0, 1.0), help("Towards the light, in the world.") =
    vec3(-0.3, 0.7, 0.65);
uniform vec3 fragstep_light_color : source_color = vec3(1.0);
uniform float fragstep_light_energy : hint_range(0.0, 4.0) = 0.8;
uniform float fragstep_ambient : hint_range(0.0, 1.0), help("The light that comes from all sides.") = 0.15;
group_uniforms;

vec3 LIGHT : in(light), always, help("The unit vector to the light, in view space.") =
    fragstep_unit(mat3(VIEW_MATRIX) * fragstep_light_direction);
vec3 LIGHT_COLOR : in(light), always, help("The light's colour times its energy times PI.") =
    fragstep_light_color * fragstep_light_energy * PI;
float ATTENUATION : in(light), always, help("What distance and shadows leave of the light. 1 here.") = 1.0;
bool LIGHT_IS_DIRECTIONAL : in(light), help("True: the light here is a sun.") = true;
float SPECULAR_AMOUNT : in(light), help("How much the light counts in highlights.") = 1.0;
vec3 DIFFUSE_LIGHT : inout(light), always, output, help("The sum of diffuse light, which ALBEDO then multiplies.") =
    vec3(0.0);
vec3 SPECULAR_LIGHT : inout(light), always, output, help("The sum of highlights.") = vec3(0.0);

out vec4 fragstep_colour;

vec3 fragstep_reflectance() { return mix(vec3(0.16 * SPECULAR * SPECULAR), ALBEDO, METALLIC); }

// Lambert's diffuse light, and a normalised Blinn-Phong highlight.
void fragstep_light() {
  vec3 arriving = LIGHT_COLOR * max(dot(NORMAL, LIGHT), 0.0) / PI;
  DIFFUSE_LIGHT += arriving;
#ifndef MODE_specular_disabled
  float width = clamp(ROUGHNESS * ROUGHNESS, 0.02, 1.0);
  float power = 2.0 / (width * width) - 2.0;
  float aligned = clamp(dot(NORMAL, fragstep_unit(LIGHT + VIEW)), 1e-6, 1.0);
  SPECULAR_LIGHT += arriving * fragstep_reflectance() * (power + 2.0) / 8.0 * pow(aligned, power);
#endif
}

// NaN stays, so that it shows in the picture.
vec3 fragstep_to_srgb(vec3 linear) {
  vec3 curved = 1.055 * pow(max(linear, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
  return mix(12.92 * linear, curved, greaterThan(linear, vec3(0.0031308)));
}

void fragstep_fragment() {
#ifdef HAS_fragment
  fragment();
#endif
  float opacity = 1.0;
#ifdef USES_ALPHA_SCISSOR_THRESHOLD
  if (ALPHA < ALPHA_SCISSOR_THRESHOLD) discard;
#endif
#ifdef USES_NORMAL_MAP
  vec2 slope = 2.0 * NORMAL_MAP.xy - 1.0;
  vec3 bent = TANGENT * slope.x + BINORMAL * slope.y + NORMAL * sqrt(max(1.0 - dot(slope, slope), 0.0));
  NORMAL = fragstep_unit(mix(NORMAL, bent, NORMAL_MAP_DEPTH));
#elif defined(USES_NORMAL) && defined(LIT)
  NORMAL = fragstep_unit(NORMAL);
#endif
#ifdef LIT
#ifdef HAS_light
  light();
#else
  fragstep_light();
#endif
  vec3 diffuse = ALBEDO * (1.0 - METALLIC);
  vec3 colour = (diffuse * DIFFUSE_LIGHT + SPECULAR_LIGHT) * mix(1.0, AO, AO_LIGHT_AFFECT) + EMISSION;
#ifndef MODE_ambient_light_disabled
  colour += fragstep_ambient * AO * ALBEDO;
#endif
#else
  vec3 colour = ALBEDO;
#endif
#ifdef USES_PREMUL_ALPHA_FACTOR
  colour *= PREMUL_ALPHA_FACTOR;
#endif
#ifndef USES_ALPHA_SCISSOR_THRESHOLD
  opacity = ALPHA;
#endif
  fragstep_colour = vec4(fragstep_to_srgb(colour), opacity);
#ifdef USES_DEPTH
  gl_FragDepth = 1.0 - DEPTH;
#endif
}

#endif
