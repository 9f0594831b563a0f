#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panels.h"

namespace fragstep {
namespace {

// What the compiler must be told beside the source.
class CompilePanel : public Panel {
 public:
  CompilePanel() : Panel("Compile", Topic::Inputs) {}

  bool relevant(const Workbench& bench) const override {
    const CompileOptions& options = bench.debugger.scene().code.options;
    return !options.entry.empty() || !options.fills.empty() || !options.includeFolders.empty() ||
           std::ranges::any_of(bench.debugger.program().problems(), [](const Problem& problem) {
             return problem.kind == ProblemKind::MissingInclude || problem.kind == ProblemKind::MissingEntryPoint ||
                    problem.kind == ProblemKind::UnknownFill || problem.kind == ProblemKind::AssumedFill;
           });
  }

  void draw(Workbench& bench) override {
    if (!bench.debugger.hasScene()) return emptyState("A trace is not compiled. Open its shader to change this.");
    if (bench.debugger.scene().capture)
      return emptyState("Captured shaders are compiled just as the program gave them.");
    const CompileOptions& options = bench.debugger.scene().code.options;
    drawFills(bench);
    heading("Entry point");
    if (!typingEntry_) entry_ = options.entry;
    ImGui::SetNextItemWidth(-FLT_MIN);
    textField("entry", entry_, "The usual one, such as main", ImGuiInputTextFlags_CharsNoBlank);
    typingEntry_ = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivatedAfterEdit())
      bench.changeScene([entry = entry_](Scene& scene) { scene.code.options.entry = entry; });

    heading("Include folders");
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (textField("folder", folder_, "Add a folder", ImGuiInputTextFlags_EnterReturnsTrue) && !folder_.empty())
      addFolder(bench);
    forVisibleRows(options.includeFolders.size(), [&](std::size_t row) {
      const std::string& folder = options.includeFolders[row];
      if (iconButton("remove", Icon::Close, "Remove", palette().dimText))
        bench.changeScene([folder](Scene& scene) { std::erase(scene.code.options.includeFolders, folder); });
      ImGui::SameLine();
      ImGui::AlignTextToFramePadding();
      fittedLabel(folder, palette().text);
    });
  }

 private:
  void drawFills(Workbench& bench) {
    const std::map<std::string, std::string>& given = bench.debugger.scene().code.options.fills;
    std::map<std::string, std::string> fills = given;
    std::set<std::string> missing;
    for (const Problem& problem : bench.debugger.program().problems()) {
      if (problem.kind == ProblemKind::UnknownFill) missing.insert(problem.parts.name);
      if (problem.kind == ProblemKind::UnknownFill || problem.kind == ProblemKind::AssumedFill)
        fills.try_emplace(problem.parts.name);
    }
    if (fills.empty()) return;
    heading("Values from the program");
    int row = 0;
    for (auto& [name, text] : fills) {
      ImGui::PushID(row++);
      fittedLabel(name, missing.contains(name) ? palette().error : palette().text);
      drawFill(bench, name, text, given.contains(name));
      ImGui::PopID();
    }
  }

  void drawFill(Workbench& bench, const std::string& name, std::string& text, bool isGiven) {
    if (isGiven) {
      if (iconButton("forget", Icon::Close, "Forget this value", palette().dimText))
        bench.changeScene([name](Scene& scene) { scene.code.options.fills.erase(name); });
      ImGui::SameLine();
    }
    if (const auto lineEnds = std::ranges::count(text, '\n'); lineEnds > 0) {
      ImGui::AlignTextToFramePadding();
      return label(fmt::format("{} lines of code", lineEnds + 1), palette().dimText);
    }
    if (typingFill_ == name) text = fill_;
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered =
        textField("fill", text, isGiven ? "Nothing" : "Its text, then Enter", ImGuiInputTextFlags_EnterReturnsTrue);
    if (entered || ImGui::IsItemDeactivatedAfterEdit())
      bench.changeScene([name, text](Scene& scene) { scene.code.options.fills[name] = text; });
    if (ImGui::IsItemActive()) {
      typingFill_ = name;
      fill_ = text;
    } else if (typingFill_ == name) {
      typingFill_.clear();
    }
  }

  // A relative path starts at the shader's folder, since the window has no current folder that the user can see.
  void addFolder(Workbench& bench) {
    bench.changeScene([this](Scene& scene) {
      const std::string folder = joinPath(folderOf(scene.code.passes.back().source.path), folder_);
      if (!isFolder(folder)) throw InputError(folder, "there is no such folder");
      std::erase(scene.code.options.includeFolders, folder);
      scene.code.options.includeFolders.push_back(folder);
      folder_.clear();
    });
  }

  std::string entry_;
  bool typingEntry_ = false;
  std::string folder_;
  std::string typingFill_;  // The name whose field has the keyboard.
  std::string fill_;
};

}  // namespace

std::unique_ptr<Panel> makeCompilePanel() { return std::make_unique<CompilePanel>(); }

}  // namespace fragstep
