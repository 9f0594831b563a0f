#include <string>

#include "interpreter/analysis/probe/probe.h"
#include "tests/interpreter/scene/spirv/spirv_tools.h"
#include "tests/support/analysed_shader.h"

namespace fragstep::testing {

TEST_CASE("a probe of a module looks after the branches of a conditional expression", "[spirv]") {
  const AnalysedRun subject = analysed(moduleScene(vulkanModule(R"(float next(float v) { return v + 1.0; }
    void main() { float x = 0.0;
      x = gl_FragCoord.x > 1.0 ? next(4.0) : next(1.0);
      color = vec4(x); })")));
  const Probe probe = probeFrame(subject, {{"in.frag", 4}, "x", parseHit("last")}, {});
  CHECK(probe.number(0, 0) == 2);
  CHECK(probe.number(1, 0) == 5);
}

}  // namespace fragstep::testing
