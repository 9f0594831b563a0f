#include <bit>
#include <memory>
#include <string>
#include <vector>

#include "core/ir/build.h"
#include "interpreter/engine/lowering/lowered_program.h"
#include "interpreter/pipeline/render_frame.h"
#include "interpreter/pipeline/run_pixel.h"
#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {
namespace {

constexpr std::string_view kThreeOutputs = R"(#version 450
  layout(location = 0) out vec4 first;
  layout(location = 1) out vec2 second;
  void main() {
    if (gl_FragCoord.x > 2.0) discard;
    first = vec4(1, 2, 3, 4);
    second = gl_FragCoord.xy * 2.0;
    gl_FragDepth = gl_FragCoord.x / 4.0;
  })";

int faultsIn(const Executable& executable) {
  struct FaultCounter : Observer {
    int faults = 0;
    void fault(const Fault& /*fault*/) override { ++faults; }
  } counter;
  runPixel(executable, {}, {}, {2, 2}, {0, 0}, &counter);
  return counter.faults;
}

}  // namespace

TEST_CASE("a second colour and the depth come out beside the picture", "[pipeline]") {
  const auto program = programOf(kThreeOutputs);
  REQUIRE(program->outputs.size() == 3);
  CHECK(program->outputs[2].name == "gl_FragDepth");
  Frame first({3, 1});
  Frame second({3, 1});
  Frame depth({3, 1});
  renderFrame(Executable(program, {.outputs = {{2, 0, 1}}}), {}, {}, first,
              {.otherTargets = {{1, &second}, {2, &depth}}});
  CHECK(first.colours == std::vector<Colour>{{1, 2, 3, 4}, {1, 2, 3, 4}, {}});
  CHECK(second.colours == std::vector<Colour>{{1, 1, 0, 1}, {3, 1, 0, 1}, {}});
  CHECK(depth.colours == std::vector<Colour>{{0.125f, 0, 0, 0}, {0.375f, 0, 0, 0}, {}});
  CHECK(depth.discarded == std::vector<unsigned char>{0, 0, 1});
}

TEST_CASE("a shader that writes only its depth draws zeros", "[pipeline]") {
  CHECK(renderShader("#version 450\nvoid main() { gl_FragDepth = 0.5; }", {1, 1}).at({0, 0}) == Colour{});
}

TEST_CASE("an output that is not asked for costs no op and raises no finding", "[pipeline]") {
  const auto opsOf = [](const std::string& text) {
    return Executable(programOf(withPreamble(text))).lowered().ops.size();
  };
  CHECK(opsOf("out vec4 other; void main() { color = gl_FragCoord; other = sin(color); gl_FragDepth = other.x; }") ==
        opsOf("void main() { color = gl_FragCoord; }"));

  const auto unset = programOf(withPreamble("out vec4 other; void main() { color = vec4(1); }"));
  CHECK(faultsIn(Executable(unset, {.findFaults = true})) == 0);
  CHECK(faultsIn(Executable(unset, {.findFaults = true, .outputs = {{1}}})) > 0);
}

TEST_CASE("each lane reads its varyings from the input table", "[pipeline]") {
  const auto program = programOf(withPreamble("in float a; flat in int b; void main() { color = vec4(a, b, 0, 1); }"));
  REQUIRE(program->inputs.size() == 3);
  CHECK(program->inputs[1].name == "b");
  const auto word = [](float value) { return std::bit_cast<ir::Word>(value); };
  const QuadInputs inputs{.slots = {{word(0.5f), word(1.5f), word(2.5f), word(3.5f)}, {7, 8, 9, 10}}};
  const QuadResult result = runQuad(Executable(program), {}, {}, inputs);
  CHECK(result.colours[0] == Colour{0.5f, 7, 0, 1});
  CHECK(result.colours[3] == Colour{3.5f, 10, 0, 1});
}

TEST_CASE("a frame and a single pixel get their varyings from the program in the bindings", "[pipeline]") {
  ir::Module source;
  const ir::Expr centre = ir::makeExpr(ir::Expr::Kind::PixelCentre, ir::Type::vector(ir::Scalar::Float, 2), {});
  source.outputs = {{"swapped", ir::makeSwizzle(centre, {1, 0}), ir::Output::Role::Varying},
                    {"fixed", ir::makeFloat(9), ir::Output::Role::Varying}};
  const Bindings bindings{
      .varyings = std::make_shared<const Executable>(bytecode::generate(std::make_shared<const ir::Module>(source)),
                                                     LoweringOptions{.outputs = {{0, 1}}})};
  const Executable shader(
      programOf(withPreamble("in vec2 swapped; in float nine; void main() { color = vec4(swapped, nine, 1); }")));
  Frame frame({40, 20});
  renderFrame(shader, bindings, {.threads = 2}, frame);
  CHECK(frame.at({37, 18}) == Colour{18.5f, 37.5f, 9, 1});
  CHECK(runPixel(shader, bindings, {}, frame.size, {37, 18}).colours[1] == Colour{18.5f, 37.5f, 9, 1});
}

}  // namespace fragstep::testing
