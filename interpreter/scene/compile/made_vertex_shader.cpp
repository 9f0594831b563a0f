#include "interpreter/scene/compile/made_vertex_shader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/ir/printer.h"
#include "core/ir/stage_names.h"
#include "interpreter/scene/compile/varying_meanings.h"
#include "interpreter/scene/hosts/prelude.h"
#include "interpreter/scene/scene_code.h"

namespace fragstep {
namespace {

// A varying that is linked by its location may be called anything, such as "input.uv" or "@0".
std::string asIdentifier(std::string name) {
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return "v_" + name;
}

std::string prefixOf(ir::Interpolation interpolation) {
  return interpolation == ir::Interpolation::Smooth ? "" : fmt::format("{} ", ir::qualifierOf(interpolation));
}

class VertexShaderWriter {
 public:
  explicit VertexShaderWriter(const ir::Module& fragment) {
    for (const ir::Input& input : fragment.inputs) {
      for (const ir::Port& port : input.ports) taken_.insert(port.name);
    }
    assign("gl_Position", {"projectionMatrix * vec4(placeInView, 1.0)"});
    for (const ir::Input& input : fragment.inputs) {
      if (input.role == ir::Input::Role::PointCoord) assign("gl_PointSize", {"8.0"});
      for (const ir::Port& port : input.ports) {
        if (port.used) supply(port, input);
      }
    }
  }

  std::string text() {
    std::string globals;
    std::string locals;
    for (const VertexIngredient& ingredient : std::views::reverse(vertexIngredients())) {
      if (!needed_.contains(ingredient.name)) continue;
      (ingredient.text.starts_with(' ') ? locals : globals).insert(0, ownCode(ingredient.text) + "\n");
    }
    for (const auto& [name, block] : blocks_) {
      outputs_ += fmt::format("out {} {{\n{}}} {}{};\n", name, block.members, instanceOf(name),
                              block.length > 0 ? fmt::format("[{}]", block.length) : "");
    }
    return fmt::format(
        "// fragstep made this vertex shader from the names and types of the fragment shader's inputs.\n"
        "{}\n{}{}{}void main() {{\n{}{}}}\n",
        globals, structs_, outputs_, outputs_.empty() ? "" : "\n", locals, statements_);
  }

 private:
  struct OutputBlock {
    std::string members;
    int length = 0;  // Of an array of blocks.
  };

  static std::string instanceOf(const std::string& block) { return "to" + block; }

  void supply(ir::Port port, const ir::Input& input) {
    const std::string& semantic = input.semantic;
    const std::string lastName(ir::lastNameOf(port.name == semantic ? input.name : port.name));
    if (port.type.notation() != ir::Notation::Glsl) {
      port.type = port.type.in(ir::Notation::Glsl);
      if (ir::scalarsOf(port.type).front() != ir::Scalar::Float) port.interpolation = ir::Interpolation::Flat;
    }
    const std::string target = declare(port);
    for (const ir::Leaf& leaf : ir::leavesOf(port.type)) {
      const std::string name = lastName + leaf.path;
      VaryingMeaning meaning = meaningOfVarying(name, leaf.type);
      if (meaning.isGuess && !semantic.empty()) meaning = meaningOfVarying(semantic, leaf.type);
      assign(target + leaf.path, meaning);
    }
  }

  // Gives the name by which `main` writes the port.
  std::string declare(const ir::Port& port) {
    if (port.name == "gl_Color") return "gl_FrontColor";
    if (port.name == "gl_SecondaryColor") return "gl_FrontSecondaryColor";
    if (port.name.starts_with("gl_")) return port.name;
    declareStructs(port.type);
    const std::string qualifier = prefixOf(port.interpolation);
    const std::size_t dot = port.name.find('.');
    if (port.location < 0 && dot != std::string::npos) return declareMember(port, dot);
    std::string name = port.name;
    if (port.location >= 0) {
      name = asIdentifier(name);
      while (!taken_.insert(name).second) name += '_';
      outputs_ += fmt::format("layout(location = {}{}) ", port.location,
                              port.component > 0 ? fmt::format(", component = {}", port.component) : "");
    }
    outputs_ += fmt::format("{}out {} {};\n", qualifier, port.type.name(), name);
    return name;
  }

  // The port is called "Block.member" or "Block[2].member".
  std::string declareMember(const ir::Port& port, std::size_t dot) {
    const std::size_t end = port.name.find_first_of("[.");
    const std::string name = port.name.substr(0, end);
    OutputBlock& block = blocks_[name];
    if (end < dot && std::isdigit(static_cast<unsigned char>(port.name[end + 1])) != 0) {
      block.length = std::max(block.length, std::stoi(port.name.substr(end + 1, 6)) + 1);
    }
    const std::string member =
        fmt::format("  {}{} {};\n", prefixOf(port.interpolation), port.type.name(), port.name.substr(dot + 1));
    if (block.members.find(member) == std::string::npos) block.members += member;
    return instanceOf(name) + port.name.substr(end);
  }

  void declareStructs(ir::Type type) {
    while (type.isArray()) type = type.element();
    if (!type.isStruct() || !structNames_.insert(type.name()).second) return;
    std::string members;
    for (const ir::Field& field : type.fields()) {
      declareStructs(field.type);
      members += fmt::format("  {} {};\n", field.type.name(), field.name);
    }
    structs_ += fmt::format("struct {} {{\n{}}};\n", type.name(), members);
  }

  void assign(const std::string& target, const VaryingMeaning& meaning) {
    statements_ += fmt::format("  {} = {};{}\n", target, ownCode(meaning.expression),
                               meaning.isGuess ? "  // A guess: the name is not a usual one." : "");
  }

  // Notes which ingredients the code needs, and keeps their names apart from the varyings'.
  std::string ownCode(std::string_view code) {
    return replaceWords(code, [&](std::string_view word) {
      std::string name(word);
      const std::span<const VertexIngredient> ingredients = vertexIngredients();
      if (std::ranges::count(ingredients, word, &VertexIngredient::name) == 0) return name;
      needed_.insert(name);
      while (taken_.contains(name)) name += '_';
      return name;
    });
  }

  std::set<std::string, std::less<>> taken_;
  std::set<std::string, std::less<>> needed_;
  std::set<std::string> structNames_;
  std::map<std::string, OutputBlock> blocks_;
  std::string structs_;
  std::string outputs_;
  std::string statements_;
};

}  // namespace

SourceFile makeVertexShader(const ir::Module& fragment) {
  return {.name = std::string(kMadeVertexName), .text = VertexShaderWriter(fragment).text()};
}

}  // namespace fragstep
