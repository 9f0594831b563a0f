#include "interpreter/scene/meshes/attributes.h"

#include <fmt/format.h>

#include <bit>
#include <string>

#include "tests/support/catch.h"
#include "tests/support/refusal.h"

namespace fragstep::testing {
namespace {

struct DeclaredAttribute {
  std::string name;
  ir::Type type;
  int location = -1;
  std::string semantic;
};

ir::Type floatVector(int size) { return ir::Type::vector(ir::Scalar::Float, size); }

bytecode::Program programWith(std::initializer_list<DeclaredAttribute> attributes) {
  bytecode::Program program;
  for (const DeclaredAttribute& attribute : attributes) {
    program.inputs.push_back({{.role = ir::Input::Role::Attribute,
                               .name = attribute.name,
                               .type = attribute.type,
                               .location = attribute.location,
                               .semantic = attribute.semantic},
                              program.inputSlots});
    program.inputSlots += attribute.type.slots();
  }
  return program;
}

// The feeds, then the notes.
std::string feedsOf(std::initializer_list<DeclaredAttribute> attributes, const AttributeFeeds& given = {}) {
  Diagnostics notes;
  Mesh mesh = *loadMesh("quad");
  mesh.colours.resize(4);
  std::string text;
  for (const AttributeMatch& match : matchAttributes(programWith(attributes), mesh, given, notes))
    text += textOf(match.feed) + " ";
  for (const Diagnostic& note : notes.all()) text += "\n" + note.message;
  return text;
}

}  // namespace

TEST_CASE("Attributes are known by the names that programs give them", "[meshes]") {
  const auto all = [](const std::string& feed, std::initializer_list<const char*> names) {
    for (const char* name : names) {
      CAPTURE(name);
      CHECK(feedsOf({{name, floatVector(3)}}) == feed + " ");
    }
  };
  all("position", {"aPos", "position", "vertexPosition", "aPosition", "a_position", "inPos", "gl_Vertex",
                   "in.var.POSITION", "vertex"});
  all("normal", {"aNormal", "vertexNormal", "inNormal", "gl_Normal", "vertexNormal_modelspace"});
  all("uv", {"aTexCoords", "uv", "vertexTexCoord", "a_texcoord", "inUV", "gl_MultiTexCoord0", "aTextureCoord"});
  all("color", {"aVertexColor", "gl_Color", "inColour"});
  all("tangent", {"aTangent"});
  all("bitangent", {"aBitangent"});
  CHECK(feedsOf({{"p", floatVector(2), 0, "TEXCOORD0"}}) == "uv ");
}

TEST_CASE("An attribute with no usual name is guessed or left unset, and never silently", "[meshes]") {
  CHECK(feedsOf({{"b", floatVector(3), 1}, {"a", floatVector(3), 0}, {"instanceOffset", floatVector(2), 2}}) ==
        "normal position 0 \n"
        "the attribute 'b' has no usual name, and is guessed to be the mesh's normal\n"
        "the attribute 'a' has no usual name, and is guessed to be the mesh's position\n"
        "the attribute 'instanceOffset' is no part of a mesh, so it is zero");
  CHECK(feedsOf({{"aPos", floatVector(3)}}, {{"aPos", parseAttributeFeed(" Normal")}, {"aPoss", {}}}) ==
        "normal \nthe shader has no attribute 'aPoss'; did you mean 'aPos'?");
  CHECK(refusalOf([] { parseAttributeFeed("norml"); }) ==
        "error: expected position, normal, uv, tangent, bitangent, color or numbers, but found 'norml'");
}

TEST_CASE("Geometry feeds each slot of each attribute", "[meshes]") {
  const auto quad = loadMesh("quad");
  const bytecode::Program program = programWith({{"aPos", floatVector(4)},
                                                 {"bones", ir::Type::vector(ir::Scalar::Int, 4)},
                                                 {"instanceMatrix", ir::Type::matrix(2, 2)},
                                                 {"color", floatVector(3)}});
  Diagnostics notes;
  const Geometry geometry =
      geometryOf(quad, program, matchAttributes(program, *quad, {{"bones", parseAttributeFeed("7, 8")}}, notes));
  constexpr auto kOne = std::bit_cast<ir::Word>(1.0F);
  CHECK(geometry.count == 6);
  REQUIRE(geometry.attributes.size() == 5);
  CHECK(geometry.attributes[0].components == 3);
  CHECK(geometry.attributes[0].words->at(3) == kOne);
  CHECK(geometry.attributes[0].constant[3] == kOne);
  CHECK(geometry.attributes[1].constant == std::array<ir::Word, 4>{7, 8, 0, 1});
  CHECK(geometry.attributes[3].firstSlot == 10);
  CHECK(geometry.attributes[3].constant[1] == kOne);
  CHECK(geometry.attributes[4].constant[0] == kOne);
}

}  // namespace fragstep::testing
