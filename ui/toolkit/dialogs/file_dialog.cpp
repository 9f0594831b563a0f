#include "ui/toolkit/dialogs/file_dialog.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/platform/browser.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

float warningsHeight(const FileDialog::Request& request) {
  constexpr std::size_t kMostRows = 6;
  if (request.warnings.empty()) return 0;
  return ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(std::min(request.warnings.size() + 1, kMostRows));
}

void drawWarnings(const FileDialog::Request& request) {
  if (request.warnings.empty()) return;
  if (beginChild("warnings", {0, warningsHeight(request)})) {
    for (const std::string& line : request.warnings) wrappedLabel(line, palette().warning);
  }
  ImGui::EndChild();
}

// In a browser, the dialog lists only the files that the page has been given.
void drawComputerButtons() {
  for (const bool wholeFolder : {false, true}) {
    ImGui::SameLine();
    if (button(wholeFolder ? "Add a folder…" : "Add files from this computer…")) pickFilesOfComputer(wholeFolder);
  }
}

}  // namespace

void FileDialog::open(Request request) {
  request_ = std::move(request);
  offered_ = browser_.start(request_.suggestion);
  if (request_.mode == Mode::Open) offered_.clear();
  name_.set(offered_);
  highlighted_ = -1;
  scrollToHighlight_ = true;
  error_.clear();
  replacing_.reset();
  open_ = true;
}

void FileDialog::fail(std::string message) {
  error_ = std::move(message);
  name_.selectAll();
  open_ = true;
  redrawWithin(0);
}

bool FileDialog::takeDrop(const std::vector<std::string>& paths) {
  if (!open_ || request_.mode != Mode::Open) return false;
  dropped_ = paths.size() == 1 ? paths.front() : folderOf(paths.front());
  redrawWithin(0);
  return true;
}

void FileDialog::highlight(int entry) {
  if (browser_.entries().empty()) return;
  highlighted_ = std::clamp(entry, 0, static_cast<int>(browser_.entries().size()) - 1);
  name_.set(browser_.entries()[highlighted_].name);
  error_.clear();
  replacing_.reset();
}

void FileDialog::drawEntryText(const FileBrowser::Entry& entry, ImRect row) const {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const float line = ImGui::GetTextLineHeight();
  ImVec2 pen = row.Min;
  if (request_.preview) {
    const ImRect box(row.Min, row.Min + ImVec2(row.GetHeight() * 1.5F, row.GetHeight()));
    const std::string about = entry.folder ? "" : request_.preview(appendPath(browser_.folder(), entry.name), box);
    if (about.empty())
      drawIcon(list, entry.folder ? Icon::Folder : Icon::File, box.GetCenter(), scaled(16), palette().dimText);
    pen = {box.Max.x + scaled(10), std::floor(row.GetCenter().y - (about.empty() ? line / 2 : line))};
    drawText(list, pen + ImVec2(0, line), palette().dimText, fitText(about, row.Max.x - pen.x));
  } else {
    drawIcon(list, entry.folder ? Icon::Folder : Icon::File, pen + ImVec2(scaled(8), line / 2), scaled(16),
             entry.folder ? palette().accent : palette().dimText);
    pen.x += scaled(24);
  }
  drawText(list, pen, palette().text, fitText(entry.name + (entry.folder ? "/" : ""), row.Max.x - pen.x));
}

// True after a double click.
bool FileDialog::drawEntries() {
  const float line = ImGui::GetTextLineHeightWithSpacing();
  const float row = request_.preview ? line + 2 * ImGui::GetTextLineHeight() : line;
  const float notes = warningsHeight(request_) + (request_.hint.empty() ? 0 : line);
  const float height = std::clamp(ImGui::GetIO().DisplaySize.y * 0.8F - scaled(190) - notes, 3 * line, 15 * row);
  bool chosen = false;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette().source);
  if (beginChild("entries", {0, height}, true)) {
    if (std::exchange(scrollToHighlight_, false)) {
      ImGui::SetScrollY(std::max(0.0F, row * static_cast<float>(highlighted_) - height / 2));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(browser_.entries().size()), row);
    while (clipper.Step()) {
      for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
        const FileBrowser::Entry& entry = browser_.entries()[index];
        const ImVec2 pen = ImGui::GetCursorScreenPos();
        const ImVec2 size(ImGui::GetContentRegionAvail().x, row - ImGui::GetStyle().ItemSpacing.y);
        ImGui::PushID(index);
        if (ImGui::Selectable("##entry", index == highlighted_, ImGuiSelectableFlags_AllowDoubleClick, {0, size.y})) {
          highlight(index);
          chosen = ImGui::IsMouseDoubleClicked(0);
        }
        ImGui::PopID();
        drawEntryText(entry, {pen, pen + size});
      }
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin() - ImVec2(1, 1), ImGui::GetItemRectMax() + ImVec2(1, 1),
                                      palette().outline, scaled(3));
  return chosen;
}

void FileDialog::drawNameField() {
  const std::string before = name_.text();
  name_.draw("name", ImGui::GetContentRegionAvail().x, true, "A name or a path; Tab completes it");
  if (takePress({GLFW_KEY_TAB})) {
    name_.set(browser_.complete(before));
    name_.moveToEnd();
  }
  if (name_.text() != before) {
    error_.clear();
    replacing_.reset();
    highlighted_ = -1;
  }
  for (const auto& [key, direction] :
       {std::pair{GLFW_KEY_UP, -1}, {GLFW_KEY_DOWN, 1}, {GLFW_KEY_PAGE_UP, -10}, {GLFW_KEY_PAGE_DOWN, 10}}) {
    if (!takePress({key})) continue;
    highlight(highlighted_ + direction);
    scrollToHighlight_ = true;
  }
}

std::optional<std::string> FileDialog::submit() {
  error_.clear();
  try {
    std::optional<std::string> path = browser_.choose(name_.text(), request_.mode == Mode::Open);
    if (!path) {
      name_.set(offered_);
      highlighted_ = -1;
      scrollToHighlight_ = true;
    } else if (request_.mode == Mode::Save && pathExists(*path)) {
      replacing_ = std::move(path);
    } else {
      return path;
    }
  } catch (const InputError& error) {
    fail(error.what());
  }
  return std::nullopt;
}

std::optional<std::string> FileDialog::drawQuestion() {
  wrappedLabel(fmt::format("{} already exists. Replace it?", fileNameOf(*replacing_)), palette().warning);
  if (primaryButton("Replace") || takeEnter()) return std::exchange(replacing_, std::nullopt);
  ImGui::SameLine();
  if (button("Choose another name") || takePress({GLFW_KEY_ESCAPE})) {
    replacing_.reset();
    name_.selectAll();
  }
  return std::nullopt;
}

std::optional<std::string> FileDialog::draw() {
  std::optional<std::string> chosen;
  if (!open_ || !beginDialog("file", request_.title, scaled(620))) return chosen;
  drawWarnings(request_);
  if (!request_.hint.empty()) fittedLabel(request_.hint, palette().text);
  fittedLabel(browser_.folder(), palette().dimText);
  const bool picked = drawEntries() || dropped_;
  if (dropped_) name_.set(*std::exchange(dropped_, std::nullopt));
  drawNameField();
  if (replacing_) {
    chosen = drawQuestion();
  } else {
    wrappedLabel(error_, palette().error);
    const char* action = request_.mode == Mode::Open ? "Open" : (kInBrowser ? "Download" : "Save");
    if (primaryButton(action) || takeEnter() || picked) chosen = submit();
    ImGui::SameLine();
    if (button("Cancel") || takePress({GLFW_KEY_ESCAPE})) open_ = false;
    if (kInBrowser && request_.mode == Mode::Open) drawComputerButtons();
  }
  if (chosen) open_ = false;
  if (!open_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return chosen;
}

}  // namespace fragstep
