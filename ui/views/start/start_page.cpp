#include "ui/views/start/start_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/system/paths.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/samples/samples.h"
#include "ui/toolkit/platform/browser.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

std::string locationOfSample(const Sample& sample) { return fmt::format("{}{}", kSamplePrefix, sample.name); }

// Puts the next item beside the last one if it fits there.
void flowNextItem(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

}  // namespace

StartPage::StartPage(Workbench& bench, Workspace& workspace, std::function<void(std::string_view)> runCommand)
    : bench_(bench), workspace_(workspace), runCommand_(std::move(runCommand)) {}

void StartPage::show() {
  shownAt_ = workspace_.openings();
  chosen_.reset();
  choices_.clear();
  workspace_.findLeftovers();
  std::vector<std::string> locations;
  for (const Sample& sample : samples()) locations.push_back(locationOfSample(sample));
  // The samples are known to be quick, and a recent file may not be.
  locations.insert(locations.end(), bench_.settings.recentFiles.begin(), bench_.settings.recentFiles.end());
  previews_.start(std::move(locations));
  redrawWithin(0);
}

void StartPage::hide() {
  shownAt_.reset();
  previews_.stop();
}

bool StartPage::isShown() {
  if (shownAt_ && shownAt_ != workspace_.openings()) hide();
  return shownAt_.has_value();
}

void StartPage::addChoice(ImVec2 size, Choice choice) {
  const std::size_t index = choices_.size();
  ImGui::PushID(static_cast<int>(index));
  if (ImGui::InvisibleButton("choice", size)) bench_.later(choice.open);
  ImGui::PopID();
  choice.rect = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  const bool chosen = chosen_ == index;
  if (chosen && std::exchange(scrollsToChosen_, false) && !ImGui::GetCurrentWindow()->InnerRect.Contains(choice.rect)) {
    ImGui::SetScrollHereY();
    redrawWithin(0);
  }
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(choice.rect.Min, choice.rect.Max, ImGui::IsItemHovered() ? palette().hovered : palette().raised,
                      scaled(6));
  list->AddRect(choice.rect.Min, choice.rect.Max, chosen ? palette().accent : palette().outline, scaled(6), 0,
                chosen ? scaled(2) : 1);
  choices_.push_back(std::move(choice));
}

void StartPage::drawAction(Icon icon, std::string_view text, std::function<void()> open, std::function<void()> remove) {
  const std::string fitted = fitText(text, scaled(360));
  const ImVec2 size(textSize(fitted).x + scaled(52), ImGui::GetFontSize() + scaled(18));
  if (ImGui::GetContentRegionAvail().x < size.x) ImGui::NewLine();
  addChoice(size, {{}, std::move(open), std::move(remove)});
  const ImVec2 low = ImGui::GetItemRectMin();
  drawIcon(ImGui::GetWindowDrawList(), icon, low + ImVec2(scaled(20), size.y / 2), scaled(16), palette().accent);
  drawText(ImGui::GetWindowDrawList(), low + ImVec2(scaled(36), scaled(9)), palette().text, fitted);
}

void StartPage::drawCard(const std::string& location, std::string_view title, std::string_view detail,
                         std::function<void()> remove) {
  const float margin = scaled(6);
  const ImVec2 picture(cardWidth_ - 2 * margin, std::round((cardWidth_ - 2 * margin) * 9 / 16));
  const float line = ImGui::GetFontSize();
  if (!chosen_) chosen_ = choices_.size();
  const auto open = [this, location] { workspace_.open({location}); };
  addChoice({cardWidth_, picture.y + 2 * line + 3 * margin}, {{}, open, std::move(remove)});
  const ImVec2 low = ImGui::GetItemRectMin() + ImVec2(margin, margin);
  const Sample* sample =
      location.starts_with(kSamplePrefix) ? findSample(location.substr(kSamplePrefix.size())) : nullptr;
  tooltip(sample != nullptr ? std::string(sample->description()) : location + "\nDelete takes it off this list.");
  previews_.draw(location, {low, low + picture});
  const ImVec2 pen = low + ImVec2(scaled(2), picture.y + margin);
  drawText(ImGui::GetWindowDrawList(), pen + ImVec2(0, line), palette().dimText, fitText(detail, picture.x - margin));
  const UseFace bold(Face::Bold);
  drawText(ImGui::GetWindowDrawList(), pen, palette().text, fitText(title, picture.x - margin));
}

void StartPage::drawSection(std::string_view title) {
  ImGui::Dummy({1, scaled(2)});
  heading(title);
}

void StartPage::drawLeftovers() {
  if (workspace_.leftovers().empty()) return;
  drawSection("Unsaved work");
  for (std::size_t index = 0; index < workspace_.leftovers().size(); ++index) {
    const std::string title = titleOf(workspace_.leftovers()[index].work);
    const auto discard = [this, index, title] {
      discarded_ = index;
      discardPrompt_.open(fmt::format("Discard the unsaved work on {} for good?", title), {"Discard", "Cancel"});
    };
    if (!chosen_) chosen_ = choices_.size();
    drawAction(Icon::History, "Go on with " + title, [this, index] { workspace_.reopenLeftover(index); }, discard);
    ImGui::SameLine();
    drawAction(Icon::Delete, "Discard…", discard);
  }
}

void StartPage::drawContents() {
  {
    const UseFace title(Face::Title);
    label("fragstep");
  }
  wrappedLabel("Open a shader, then click a pixel of its picture to step through the code that made it.",
               palette().dimText);
  if (kInBrowser)
    wrappedLabel("Drop files or a folder here, or paste a shader. Nothing leaves this browser.", palette().dimText);
  drawAction(Icon::NewFile, "New shader…", [this] { runCommand_("new"); });
  ImGui::SameLine();
  drawAction(Icon::Open, "Open a file…", [this] { runCommand_("open"); });
  ImGui::SameLine();
  drawAction(Icon::Paste, "Open the clipboard's shader", [this] { runCommand_("paste-shader"); });
  if (!kInBrowser) {
    ImGui::SameLine();
    drawAction(Icon::Camera, "Capture a page or program…", [this] { runCommand_("capture"); });
  }
  if (workspace_.openings() > 0) {
    ImGui::SameLine();
    drawAction(Icon::Left, "Back to " + fileNameOf(workspace_.shader().location), [this] { hide(); });
  }
  drawLeftovers();

  std::vector<std::string>& recent = bench_.settings.recentFiles;
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x + spacing;
  cardWidth_ =
      std::floor(room / std::max(1.0F, std::floor(room / (scaled(recent.empty() ? 220 : 160) + spacing))) - spacing);
  if (!recent.empty()) drawSection("Recent");
  for (const std::string& path : recent) {
    if (&path != &recent.front()) flowNextItem(cardWidth_);
    drawCard(path, fileNameOf(path), fileNameOf(folderOf(path)), [&recent, path] { std::erase(recent, path); });
  }
  drawSection("Samples");
  for (const Sample& sample : samples()) {
    if (&sample != &samples().front()) flowNextItem(cardWidth_);
    // A title is such as "Orbs (raymarching)".
    const std::size_t bracket = sample.title.find(" (");
    const std::string_view detail = bracket == std::string_view::npos ? "" : sample.title.substr(bracket + 2);
    drawCard(locationOfSample(sample), sample.title.substr(0, bracket), detail.substr(0, detail.find(')')), {});
  }
}

void StartPage::moveTowards(ImVec2 direction) {
  const ImVec2 from = choices_[*chosen_].rect.Min;
  float least = std::numeric_limits<float>::max();
  for (std::size_t index = 0; index < choices_.size(); ++index) {
    const ImVec2 offset = choices_[index].rect.Min - from;
    // The nearest row first, and then the nearest place in it.
    const float distance = 1000 * std::abs(offset.y) + std::abs(offset.x);
    if (ImDot(offset, direction) < 1 || distance >= least) continue;
    least = distance;
    chosen_ = index;
  }
}

void StartPage::takeKeys() {
  wantKeyboard();
  const std::size_t count = choices_.size();
  const std::size_t before = *(chosen_ = std::min(chosen_.value_or(0), count - 1));
  if (takePress({GLFW_KEY_RIGHT}) || takePress({GLFW_KEY_TAB})) chosen_ = (before + 1) % count;
  if (takePress({GLFW_KEY_LEFT}) || takePress({GLFW_KEY_TAB, false, true})) chosen_ = (before + count - 1) % count;
  if (takePress({GLFW_KEY_UP})) moveTowards({0, -1});
  if (takePress({GLFW_KEY_DOWN})) moveTowards({0, 1});
  if (takePress({GLFW_KEY_V, true})) runCommand_("paste-shader");
  if (takePress({GLFW_KEY_HOME})) chosen_ = 0;
  if (takePress({GLFW_KEY_END})) chosen_ = count - 1;
  if (takeEnter() || takePress({GLFW_KEY_SPACE})) bench_.later(choices_[before].open);
  if (choices_[before].remove && takePress({GLFW_KEY_DELETE})) bench_.later(choices_[before].remove);
  if (workspace_.openings() > 0 && takePress({GLFW_KEY_ESCAPE})) bench_.later([this] { hide(); });
  if (chosen_ == before) return;
  scrollsToChosen_ = true;
  redrawWithin(0);
}

void StartPage::draw() {
  const float side = std::max(scaled(24), (ImGui::GetContentRegionAvail().x - scaled(1240)) / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(side, scaled(18)));
  ImGui::PushStyleColor(ImGuiCol_Border, 0U);
  const bool visible = beginChild("start", {0, 0}, true, ImGuiWindowFlags_NoNav);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  if (visible) {
    choices_.clear();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(scaled(10), scaled(8)));
    drawContents();
    ImGui::PopStyleVar();
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup | ImGuiPopupFlags_AnyPopupLevel)) takeKeys();
  }
  ImGui::EndChild();
}

void StartPage::drawDialogs() {
  capture_.draw();
  if (discardPrompt_.draw() == 0 && discarded_ < workspace_.leftovers().size()) workspace_.discardLeftover(discarded_);
  if (const std::optional<ShaderTemplate> chosen = newShader_.draw()) {
    bench_.later([this, chosen] { workspace_.openNew(*chosen); });
  }
}

}  // namespace fragstep
