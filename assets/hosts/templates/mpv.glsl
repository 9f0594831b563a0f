//!PARAM strength
//!TYPE float
//!MINIMUM 0
//!MAXIMUM 4
1.0

//!HOOK MAIN
//!BIND HOOKED
//!DESC Sharpen

vec4 hook() {
  vec4 centre = HOOKED_texOff(0);
  vec4 around = HOOKED_texOff(vec2(-1, 0)) + HOOKED_texOff(vec2(1, 0)) +
                HOOKED_texOff(vec2(0, -1)) + HOOKED_texOff(vec2(0, 1));
  return centre + strength * (centre - around / 4.0);
}
