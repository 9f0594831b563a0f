#version 450
uniform sampler2D picture;
out vec4 color;

struct Light { float gain; bvec2 on; };

float brighten(inout Light light) {
  light.gain *= 2.0;
  return light.gain;
}

void main() {
  Light lights[2];
  for (int i = 0; i < 2; i++) {
    lights[i].gain = gl_FragCoord.x + float(i);
    color[i] = brighten(lights[i]);
  }
  printf("gain %f", lights[1].gain);
  assert(lights[0].gain < 2.0, "too bright");
  if (gl_FragCoord.y > 1.0) discard;
  color.zw = textureLod(picture, vec2(0.5), 0.0).zw / 0.0;
}
