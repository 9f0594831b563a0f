#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/analysis/why/why.h"
#include "tests/support/catch.h"
#include "tests/support/drawn_scene.h"

namespace fragstep::testing {
namespace {

Explanation explainedDraw(Scene scene) {
  Explanation explanation(std::make_shared<const AnalysedRun>(analysed(std::move(scene))), Pixel{3, 1}, {}, {});
  explanation.grow({}, {});
  return explanation;
}

std::string nodesOfKind(const Explanation& explanation, WhyNode::Kind kind) {
  std::string text;
  for (const WhyNode& node : explanation.nodes()) {
    if (node.kind == kind) text += node.name + " = " + node.value + " (" + node.remark + ")\n";
  }
  return text;
}

Scene blendedLayers(const std::string& moreInFragment = "") {
  Scene scene = layersScene("", moreInFragment);
  DrawState& state = editDrawInputs(scene, 0).state;
  state.depth.test = false;
  state.blend = {true, {.target = BlendFactor::One}, {.target = BlendFactor::One}};
  return scene;
}

}  // namespace

TEST_CASE("why crosses from a varying to the corners, and on into the vertex shader", "[why][draws]") {
  const Explanation explanation = explainedDraw(layersScene());
  CHECK(nodesOfKind(explanation, WhyNode::Kind::Corner) ==
        "id of vertex 5 = 5 (corner 2, weight 1)\n"
        "lifted of vertex 3 = -2 (corner 0, weight 0.6875)\n"
        "lifted of vertex 4 = 6 (corner 1, weight 0.21875)\n"
        "lifted of vertex 5 = -2 (corner 2, weight 0.09375)\n");
  CHECK(explanation.lines().at("a.vert").contains(8));
  CHECK_FALSE(explanation.ownLines().contains("a.vert"));
}

TEST_CASE("a NaN is followed through interpolation to the vertex that made it", "[why][draws]") {
  Explanation explanation = explainedDraw(layersScene("if (gl_VertexID == 4) lifted = sqrt(place.y);"));
  const NanOrigin origin = explanation.followNan({}).value();
  CHECK(origin.step.invocation == Invocation::ofVertex(0, 4));
  CHECK((origin.place.file == "a.vert" && origin.place.line == 10 && origin.operands == "sqrt(-1)"));
  const std::vector<std::size_t> path = explanation.openPathToNan({});
  CHECK(explanation.nodes()[path.back()].step.invocation == origin.step.invocation);
}

TEST_CASE("a derivative's NaN is followed into a helper", "[why][draws]") {
  // The triangles end between the pixels 2 and 3 of row 1, and `lifted` is positive only beyond that edge.
  const Scene scene = layersScene("gl_Position.xy = (place + 1.0) * 0.3 - 1.0; lifted = gl_Position.x + 0.25;",
                                  "colour.r = dFdx(sqrt(-lifted));");
  const Explanation explanation(std::make_shared<const AnalysedRun>(analysed(scene)), Pixel{2, 1}, {}, {});
  CHECK(explanation.followNan({}).value().step.invocation == Invocation::ofFragment(0, {3, 1}, 1));
}

TEST_CASE("why accounts for blending", "[why][draws]") {
  const Explanation explanation = explainedDraw(blendedLayers());
  CHECK(nodesOfKind(explanation, WhyNode::Kind::Blend) ==
        "the pixel = (2.25, 15, 0, 1.5) (source + target, with primitive 2 of 'Image' as the source)\n"
        "the target = (1.5, 7, 0, 1) (source + target, with primitive 1 of 'Image' as the source)\n"
        "the target = (0.75, 2, 0, 0.5) (source + target, with primitive 0 of 'Image' as the source)\n");
  CHECK(nodesOfKind(explanation, WhyNode::Kind::Clear) == "the target = (0, 0, 0, 0) (as it was cleared)\n");

  Explanation spoilt = explainedDraw(blendedLayers("if (id == 2) colour.b = sqrt(lifted);"));
  CHECK(spoilt.involvesNan());
  CHECK(spoilt.followNan({}).value().step.invocation == Invocation::ofFragment(0, {3, 1}, 0));
  const std::vector<std::size_t> path = spoilt.openPathToNan({});
  CHECK(spoilt.nodes()[path.back()].step.invocation.primitive == 0);
}

TEST_CASE("why crosses from a texel to the fragment that wrote it, and from a depth to its corners", "[why][draws]") {
  const Explanation painted = explainedDraw(layersThenImage("texelFetch(paint, at, 0).gggg"));
  CHECK(nodesOfKind(painted, WhyNode::Kind::Corner) == "id of vertex 5 = 5 (corner 2, weight 1)\n");

  const Explanation shadowed = explainedDraw(layersThenImage("texelFetch(shadow, at, 0).rrrr"));
  CHECK(nodesOfKind(shadowed, WhyNode::Kind::Corner)
            .starts_with("gl_Position.zw of vertex 3 = (-0.5, 1) (corner 0, weight 0.6875)\n"));

  const Explanation spoilt = explainedDraw(layersThenImage("texelFetch(paint, at, 0)", "lifted = sqrt(place.x);"));
  CHECK(spoilt.followNan({}).value().step.invocation == Invocation::ofVertex(0, 3));
}

}  // namespace fragstep::testing
