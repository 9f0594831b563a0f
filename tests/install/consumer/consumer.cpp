#include <fragstep/fragstep.h>

#include <iostream>

int main() try {
  using namespace fragstep::api;
  const Shader shader = Shader::compileText(R"(uniform float gain;
    void main() {
      float ramp = gl_FragCoord.x * gain;
      gl_FragColor = vec4(ramp, 0, 0, 1);
    })");
  Inputs inputs;
  inputs.uniforms["gain"] = {2};
  std::cout << "red " << shader.render(inputs).colour(3, 0)[0];

  Replay replay(shader.trace(3, 0, inputs));
  replay.runTo(4);
  std::cout << ", ramp " << replay.evaluate("ramp").text << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
