#include "ui/views/panels/varying_rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

std::string_view withoutConstructor(std::string_view expression, const ir::Type& type) {
  const std::string opening = type.name() + "(";
  if (!expression.starts_with(opening) || !expression.ends_with(')')) return expression;
  return expression.substr(opening.size(), expression.size() - opening.size() - 1);
}

std::string expressionOfNumbers(const std::vector<double>& numbers, const ir::Type& type) {
  if (type.shape().scalar == ir::Scalar::Float) return fmt::format("{}({:.7g})", type.name(), fmt::join(numbers, ", "));
  return fmt::format("{}({:.0f})", type.name(), fmt::join(numbers, ", "));
}

// An input that was given a value by its semantic goes by that here too, so that an edit replaces the value.
std::string settingOf(const CompiledPass& pass, const std::string& input) {
  if (pass.namedInputs.contains(input)) return input;
  for (const auto& [given, meant] : pass.namedInputs) {
    if (meant == input) return given;
  }
  return input;
}

void setVarying(Workbench& bench, const std::string& name, const std::string& expression) {
  bench.changeScene([=](Scene& scene) {
    scene.code.options.varyings[name] = expression;
    if (expression.find_first_not_of(' ') == std::string::npos) scene.code.options.varyings.erase(name);
  });
}

}  // namespace

std::optional<std::vector<double>> constantOf(std::string_view expression, const ir::Type& type) {
  std::string list(withoutConstructor(expression, type));
  std::erase(list, ' ');
  std::vector<double> numbers;
  const char* const end = list.data() + list.size();
  for (const char* next = list.data();; ++next) {
    const auto [after, error] = std::from_chars(next, end, numbers.emplace_back());
    if (error != std::errc() || !std::isfinite(numbers.back()) || (after != end && *after != ',')) return std::nullopt;
    if (after == end) break;
    next = after;
  }
  if (numbers.size() == 1 && !type.isMatrix()) numbers.resize(type.slots(), double{numbers.front()});
  return numbers.size() == type.slots() ? std::optional(numbers) : std::nullopt;
}

const std::vector<VaryingRows::Varying>& VaryingRows::of(const Debugger& debugger) {
  const std::shared_ptr<const Player>& player = debugger.program().player();
  const std::size_t index = debugger.program().run().pass;
  return varyings_.get({player ? player->compiled() : nullptr, index}, [&] {
    std::vector<Varying> varyings;
    if (!player) return varyings;
    const CompiledPass& pass = player->pass(index);
    for (const ir::Variable& variable : pass.module->variables) {
      if (variable.storage != ir::Storage::Input) continue;
      for (const ir::Leaf& leaf : ir::leavesOf(variable.type)) {
        const auto input = pass.inputs.find(variable.name + leaf.path);
        if (input != pass.inputs.end())
          varyings.push_back(
              {settingOf(pass, input->first), leaf.type, std::string(withoutConstructor(input->second, leaf.type))});
      }
    }
    return varyings;
  });
}

void VaryingRows::draw(Workbench& bench, const Varying& varying, float width) {
  const std::map<std::string, std::string>& given = bench.debugger.scene().code.options.varyings;
  const auto set = given.find(varying.name);
  std::string text = set != given.end() ? set->second : varying.compiled;
  std::optional<std::vector<double>> numbers = constantOf(text, varying.type);
  const bool showsNumbers = numbers && editing_ != varying.name;
  width -= ImGui::GetFrameHeight() + scaled(2);
  if (showsNumbers) {
    if (fields_.edit(varying.type, *numbers, width, NumberFields::Extra::SliderOrColour))
      setVarying(bench, varying.name, expressionOfNumbers(*numbers, varying.type));
  } else {
    const UseFace code(Face::Code);
    const bool opens = editing_ == varying.name && typed_.empty() && !ImGui::IsAnyItemActive();
    if (opens) ImGui::SetKeyboardFocusHere();
    if (editing_ == varying.name && !opens && !typed_.empty()) text = typed_;
    ImGui::SetNextItemWidth(width);
    textField("expression", text, "An expression of uv", ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive()) std::tie(editing_, typed_) = std::pair(varying.name, text.empty() ? " " : text);
    if (ImGui::IsItemDeactivatedAfterEdit()) setVarying(bench, varying.name, text);
    if (ImGui::IsItemDeactivated() && editing_ == varying.name) editing_.clear();
    if (!ImGui::IsItemActive())
      tooltip(text + "\nAn expression of uv, which runs from 0 to 1 over the picture, and of uniforms");
  }
  ImGui::SameLine(0, scaled(2));
  if (!iconButton("kind", showsNumbers ? Icon::Edit : Icon::Sliders,
                  showsNumbers ? "Type an expression of uv" : "Make it a constant", palette().dimText))
    return;
  if (showsNumbers) {
    editing_ = varying.name;
    typed_.clear();
  } else {
    const double number = varying.type.shape().scalar == ir::Scalar::Float ? 0.5 : 0;
    setVarying(bench, varying.name, expressionOfNumbers(std::vector(varying.type.slots(), number), varying.type));
  }
}

}  // namespace fragstep
