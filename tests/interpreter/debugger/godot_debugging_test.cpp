#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/frontends/front_ends.h"
#include "interpreter/analysis/why/why.h"
#include "interpreter/debugger/assist/program_index.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/load.h"
#include "tests/support/catch.h"

namespace fragstep {
namespace {

class DebuggedGodotShader {
 public:
  explicit DebuggedGodotShader(std::string text, const std::string& mesh = "") {
    Scene scene = sceneFromText(std::move(text), "a.gdshader");
    if (!mesh.empty()) setMesh(scene, 0, mesh);
    scene.inputs.size = {4, 2};
    scene.debugger.pixel = {1, 0};
    debugger.open(std::move(scene));
    debugger.wait();
  }

  DebugSession& session() {
    REQUIRE(debugger.session() != nullptr);
    return *debugger.session();
  }
  std::string value(std::string_view expression) {
    const Evaluation evaluation = session().inspector().evaluate(expression);
    return evaluation.value ? evaluation.value->text() : evaluation.error;
  }
  std::string linesSteppedInto() {
    std::string lines;
    for (; !session().cursor().atEnd(); session().stepper().stepInto()) {
      const CodePlace place = codePlaceOf(session().cursor());
      lines += place.file + ":" + std::to_string(place.line) + " ";
    }
    return lines;
  }
  void edit(std::string text) {
    debugger.setOverlay({{"a.gdshader", std::move(text)}});
    debugger.wait();
  }
  std::optional<SymbolInfo> offered(std::string_view before, std::string_view name) const {
    const std::vector<SymbolInfo> names = EditedProgram(debugger.program(), {}).suggest("a.gdshader", before).names;
    const auto found = std::ranges::find(names, name, &SymbolInfo::name);
    return found == names.end() ? std::nullopt : std::optional(*found);
  }

  Debugger debugger{{.threads = 1}};
};

constexpr const char* kSteppedSpatialShader = R"(shader_type spatial;
void vertex() {
  UV *= 2.0;
}
void fragment() {
  ALBEDO = vec3(UV, 0.0);
}
void light() {
  DIFFUSE_LIGHT += ALBEDO;
}
)";

}  // namespace

TEST_CASE("stepping a Godot shader shows only its own lines, and the built-ins as variables", "[godot]") {
  DebuggedGodotShader shader(kSteppedSpatialShader, "quad");
  CHECK(shader.value("UV.x") == "0.75");
  CHECK(shader.value("ALBEDO.g + ROUGHNESS + SCREEN_UV.x") == "2.375");
  CHECK(shader.value("TAU / PI + floor(E)") == "4");
  CHECK_THAT(shader.value("CLEARCOAT"), ContainsSubstring("does not use 'CLEARCOAT'"));
  for (const ir::Variable& variable : shader.session().trace().variables) {
    CAPTURE(variable.name);
    CHECK((variable.hidden || !(variable.name.starts_with("gl_") || variable.name.starts_with("fragstep_"))));
    if (variable.name == "ALBEDO") CHECK(variable.storage == ir::Storage::Output);
  }
  CHECK(shader.linesSteppedInto() == "a.gdshader:6 a.gdshader:9 ");
  CHECK(shader.value("DIFFUSE_LIGHT.y") == "0.5");

  shader.debugger.select(Invocation::ofVertex(0, 1));
  shader.debugger.wait();
  CHECK(shader.value("UV.x + VERTEX.y") == "0");  // The bottom right corner.
  CHECK(shader.linesSteppedInto() == "a.gdshader:3 ");
}

TEST_CASE("why does not blame the shader's last line for what Godot does after it", "[godot]") {
  const DebuggedGodotShader shader("shader_type spatial;\nvoid vertex() {\n  VERTEX.x = 0.5;\n  UV.x = 0.0;\n}");
  const Player& player = *shader.debugger.program().player();
  const auto subject =
      std::make_shared<const AnalysedRun>(player, player.chosen(), AnalysisOptions{}, ir::Stage::Vertex);
  Explanation why(subject, Invocation::ofVertex(0, 1), {}, {});
  why.grow({.nodes = 20}, {});
  std::string stores;
  for (const WhyNode& node : why.nodes()) {
    if (node.kind == WhyNode::Kind::Variable) stores += node.name + ": " + node.statement + node.remark + "\n";
  }
  CHECK(stores == "VERTEX: set by the host\nVERTEX.x: VERTEX.x = 0.5;\nVERTEX.yz: set by the host\n");
}

TEST_CASE("an editor offers what each Godot function can use", "[godot]") {
  const DebuggedGodotShader shader(kSteppedSpatialShader);
  const std::string head = "shader_type spatial;\n";
  CHECK(shader.offered(head + "void fragment() { ", "CLEARCOAT"));
  CHECK_THAT(shader.offered(head + "void vertex() { ", "POSITION").value().help, ContainsSubstring("clip space"));
  CHECK_FALSE(shader.offered(head + "void vertex() { ", "ALBEDO"));
  CHECK_FALSE(shader.offered(head + "void fragment() { ", "gl_FragCoord"));
  CHECK(shader.offered(head + "float helper() { return ", "TIME"));
  CHECK_FALSE(shader.offered(head + "float helper() { return ", "UV"));
  CHECK(shader.offered(head + "render_mode unshaded, ", "cull_front"));
  CHECK(shader.offered(head + "uniform float x : ", "hint_range"));

  const ProgramIndex index(EditedProgram(shader.debugger.program(), {}));
  CHECK(index.symbolAt({"a.gdshader", 3, 2}).value().info.declarations == std::vector<std::string>{"out vec2 UV"});
  CHECK_THAT(index.symbolAt({"a.gdshader", 6, 2}).value().info.help, ContainsSubstring("surface's colour"));

  // Every built-in is highlighted.
  const std::string words = " " + std::string(traitsOf(Language::Godot).vocabulary->builtIns) + " ";
  for (const std::string type : {"canvas_item", "spatial"}) {
    for (const char* function : {"vertex", "fragment", "light"}) {
      const std::string before = "shader_type " + type + ";\nvoid " + function + "() { ";
      for (const SymbolInfo& info : EditedProgram(shader.debugger.program(), {}).suggest("a.gdshader", before).names) {
        if (info.kind != SymbolKind::Macro && info.name[0] >= 'A' && info.name[0] <= 'Z')
          CHECK_THAT(words, ContainsSubstring(" " + info.name + " "));
      }
    }
  }
}

TEST_CASE("the draw follows edits of a Godot shader, and keeps the user's other choices", "[godot]") {
  DebuggedGodotShader shader("shader_type canvas_item;");
  const auto state = [&] { return drawInputsOf(shader.debugger.scene(), 0).state; };
  shader.edit("shader_type spatial;");
  CHECK(shader.debugger.program().player()->meshName(0) == "sphere");
  CHECK(state().cull == Cull::Back);

  Scene chosen = shader.debugger.scene();
  editDrawInputs(chosen, 0).state.cull = Cull::Front;
  shader.debugger.setScene(chosen);
  shader.edit("shader_type spatial; render_mode depth_test_disabled;");
  CHECK(state().cull == Cull::Front);
  CHECK_FALSE(state().depth.test);

  shader.edit("shader_type canvas_item; void fragment() {");
  CHECK(shader.debugger.scene().code.passes[0].vertex);
  shader.edit("shader_type canvas_item; void fragment() {}");
  CHECK_FALSE(shader.debugger.scene().code.passes[0].vertex);
}

}  // namespace fragstep
