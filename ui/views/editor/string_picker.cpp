#include "ui/views/editor/string_picker.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/support/error.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/panels/panel_parts.h"

namespace fragstep {

void StringPicker::refresh(const Debugger& debugger, const SceneSource& source) {
  if (compiled_.lock() == debugger.program().compiled()) return;
  compiled_ = debugger.program().compiled();
  strings_.clear();
  text_.clear();
  const std::vector<SourceFile>& files = debugger.program().files();
  const auto file = std::ranges::find(files, source.name, &SourceFile::name);
  try {
    if (file == files.end()) return;
    strings_ = shaderStringsOf(source, file->text, debugger.scene().code.options);
    text_ = file->text;
  } catch (const InputError&) {
    return;  // The compile reports the same error.
  }
}

const ShaderString* StringPicker::pick(const char* id, const std::string& current, bool forVertex,
                                       bool& wantsNone) const {
  const std::string shown = fitText(current.empty() ? kNoVertexShader : current, scaled(170));
  const std::string_view title = forVertex ? "Vertex" : "Fragment";
  if (forVertex) continueToolbar(textSize(title).x + textSize(shown).x + scaled(56));
  ImGui::AlignTextToFramePadding();
  label(title, palette().dimText);
  ImGui::SameLine();
  if (!beginDropDown(
          id, shown,
          forVertex ? "With none, the fragment shader covers the picture" : "Which of this file's shaders runs"))
    return nullptr;
  const ShaderString* picked = nullptr;
  if (forVertex) wantsNone = dropDownItem(kNoVertexShader, current.empty());
  for (const ShaderString& string : strings_) {
    if (!(forVertex ? string.isVertex : string.isFragment)) continue;
    ImGui::PushID(static_cast<int>(&string - strings_.data()));
    if (dropDownItem(fmt::format("{}  (line {})", string.name, string.line), string.name == current)) picked = &string;
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return picked;
}

std::optional<SourceLine> StringPicker::draw(Debugger& debugger) {
  const SceneSource* program = debugger.hasScene() ? programSourceOf(debugger.scene()) : nullptr;
  if (program == nullptr) return std::nullopt;
  const std::string file = program->name;
  refresh(debugger, *program);
  const StringChoice current = chosenStringsOf(debugger.scene());
  StringChoice choice = current;
  bool wantsNone = false;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + scaled(8));
  const ShaderString* goal = pick("fragment", current.fragment, false, wantsNone);
  if (goal != nullptr) choice = usualChoiceFor(*goal, strings_);
  if (std::ranges::any_of(strings_, &ShaderString::isVertex)) {
    if (const ShaderString* vertex = pick("vertex", current.vertex, true, wantsNone))
      choice.vertex = (goal = vertex)->name;
    if (wantsNone) choice.vertex.clear();
  }
  if (choice != current) {
    Scene scene = debugger.scene();
    chooseStrings(scene, choice, text_);
    debugger.setScene(std::move(scene));
  }
  if (!shown_ && !strings_.empty()) {
    const auto opened =
        std::ranges::find(strings_, current.fragment.empty() ? current.vertex : current.fragment, &ShaderString::name);
    if (opened != strings_.end() && debugger.session() == nullptr) goal = &*opened;
    shown_ = current;
  }
  return goal != nullptr ? std::optional(SourceLine{file, (goal->line + std::min(goal->lastLine, goal->line + 16)) / 2})
                         : std::nullopt;
}

}  // namespace fragstep
