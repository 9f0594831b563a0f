#include "ui/views/editor/assist/place_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/source/characters.h"
#include "core/support/typed_text.h"
#include "core/system/paths.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/editor/assist/symbol_looks.h"

namespace fragstep {
namespace {

constexpr std::size_t kMostPlaces = 5000;
constexpr int kBytesBeforePlace = 40;
constexpr std::size_t kLongestPlaceText = 240;

float placeRowHeight() { return ImGui::GetFontSize() + scaled(4); }

}  // namespace

void PlaceList::reset(Mode mode) {
  if (mode_ == Mode::Search) lastSearch_ = query_.text;
  mode_ = mode;
  outline_.clear();
  rows_.clear();
  searchedRevisions_.clear();
  query_.text.clear();
  field_.set("");
  total_ = chosen_ = 0;
  scrollsToChosen_ = true;
  waiting_ = enterWaits_ = false;
}

void PlaceList::close() { reset(Mode::Closed); }

void PlaceList::openOutline() {
  reset(Mode::Outline);
  waiting_ = true;
}

void PlaceList::setOutline(std::vector<FoundSymbol> symbols, int caretLine) {
  if (!std::exchange(waiting_, false)) return;
  std::size_t enclosing = 0;
  for (FoundSymbol& symbol : symbols) {
    if (symbol.definition->line <= caretLine) enclosing = outline_.size();
    std::string text = symbol.info.kind == SymbolKind::Type ? "struct " + symbol.info.name : summaryOf(symbol.info);
    // In WGSL the type comes last, and may start as the name does.
    std::size_t space = text.find(" " + symbol.info.name + ":");
    if (space > text.find('(') || space == std::string::npos)
      space = text.rfind(" " + symbol.info.name, text.find('('));
    const std::size_t begin = symbol.info.kind == SymbolKind::Macro ? text.find(' ') + 1 : space + 1;
    outline_.push_back({navigator_.keep(std::move(*symbol.definition)), std::move(text), begin,
                        begin + symbol.info.name.size(), symbol.info.kind});
  }
  filterOutline();
  if (query_.text.empty()) chosen_ = enclosing;
}

void PlaceList::filterOutline() {
  const std::string wanted = lowerCase(trimmed(query_.text));
  rows_.clear();
  std::optional<std::size_t> best;
  for (const Row& row : outline_) {
    const std::string name = lowerCase(std::string_view(row.text).substr(row.begin, row.end - row.begin));
    if (name.find(wanted) == std::string::npos) continue;
    if (name == wanted || (!best && name.starts_with(wanted))) best = rows_.size();
    rows_.push_back(row);
  }
  total_ = rows_.size();
  chosen_ = best.value_or(0);
  scrollsToChosen_ = true;
}

void PlaceList::addLine(const TextSpot& spot) {
  const std::optional<std::size_t> index = workspace_.find(spot.file);
  if (!index || ++total_ > kMostPlaces) return;
  const TextBuffer& buffer = workspace_.document(*index).buffer();
  const std::string_view line = buffer.line(buffer.clamp({spot.line - 1, 0}).line);
  const int first = std::min(
      spot.begin, std::max(indentLength(line), buffer.clamp({spot.line - 1, spot.begin - kBytesBeforePlace}).column));
  const int last = buffer.clamp({spot.line - 1, spot.end + static_cast<int>(kLongestPlaceText)}).column;
  if (first > last) return;
  const std::string lead = first > indentLength(line) ? "…" : "";
  std::string text = lead + std::string(line.substr(first, last - first));
  std::ranges::replace(text, '\t', ' ');
  const auto offsetOf = [&](int column) {
    return std::min(text.size(), lead.size() + static_cast<std::size_t>(column - first));
  };
  rows_.push_back({navigator_.keep(spot), text, offsetOf(spot.begin), offsetOf(spot.end)});
}

void PlaceList::openUses(const std::string& name, const std::vector<TextSpot>& uses, const TextSpot& caret) {
  reset(Mode::Uses);
  subject_ = name;
  for (const TextSpot& use : uses) {
    if (use.file == caret.file && use.line == caret.line && use.begin <= caret.begin && total_ < kMostPlaces)
      chosen_ = rows_.size();
    addLine(use);
  }
}

void PlaceList::openSearch(const std::string& selected) {
  reset(Mode::Search);
  query_.text = selected.empty() ? lastSearch_ : selected;
  field_.set(query_.text);
}

void PlaceList::search() {
  std::vector<std::uint64_t> revisions;
  for (std::size_t index = 0; index < workspace_.size(); ++index)
    revisions.push_back(workspace_.document(index).buffer().revision());
  if (std::exchange(searchedRevisions_, revisions) == revisions) return;
  rows_.clear();
  total_ = 0;
  for (std::size_t index = 0; index < workspace_.size() && !query_.text.empty(); ++index) {
    const Document& document = workspace_.document(index);
    const std::vector<TextPiece> matches = findAll(document.buffer(), query_);
    const std::size_t listed = std::min(matches.size(), kMostPlaces - std::min(kMostPlaces, total_));
    for (std::size_t match = 0; match < listed; ++match) addLine(spotOf(document, matches[match]));
    total_ += matches.size() - listed;
  }
}

std::string PlaceList::summary() const {
  if (waiting_ || (mode_ == Mode::Search && query_.text.empty())) return "";
  if (rows_.empty()) return mode_ == Mode::Outline && query_.text.empty() ? "Nothing is declared here" : "No matches";
  return fmt::format("{} of {}{}", chosen_ + 1, total_,
                     total_ > rows_.size() ? fmt::format("; the first {} are listed", rows_.size()) : "");
}

float PlaceList::height(float room) const {
  // The height stays while a query is typed.
  const std::size_t most = mode_ == Mode::Search ? 8 : std::max(rows_.size(), outline_.size());
  const auto rows = static_cast<float>(std::clamp<std::size_t>(most, 1, 8));
  return isOpen() ? std::min(room / 2, ImGui::GetFrameHeight() + scaled(12) + rows * placeRowHeight()) : 0;
}

void PlaceList::drawHeader(bool focused, Events& events) {
  const float closeAt = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - scaled(4);
  ImGui::SetCursorPos({scaled(8), scaled(4)});
  const TextQuery before = query_;
  if (mode_ == Mode::Uses) {
    ImGui::AlignTextToFramePadding();
    boldLabel("Uses of " + fitText(subject_, closeAt / 2), palette().text);
  } else {
    const char* hint = mode_ == Mode::Outline ? "Go to a declaration" : "Search all tabs";
    field_.draw("query", std::clamp(closeAt - scaled(220), scaled(70), scaled(320)), focused, hint);
    query_.text = field_.text();
  }
  if (mode_ == Mode::Search) {
    ImGui::SameLine();
    if (toggleButton("case", "Aa", query_.matchCase, "Match case")) query_.matchCase = !query_.matchCase;
    ImGui::SameLine(0, scaled(2));
    if (toggleButton("word", "Word", query_.wholeWord, "Whole words only")) query_.wholeWord = !query_.wholeWord;
  }
  if (query_ != before) {
    searchedRevisions_.clear();
    chosen_ = 0;
    scrollsToChosen_ = true;
    if (mode_ == Mode::Outline) filterOutline();
  }
  if (mode_ == Mode::Search) search();
  chosen_ = std::min(chosen_, std::max<std::size_t>(rows_.size(), 1) - 1);
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  label(fitText(summary(), closeAt - ImGui::GetCursorPosX()), palette().dimText);
  ImGui::SameLine();
  ImGui::SetCursorPosX(closeAt);
  if (iconButton("close", Icon::Close, "Close (Escape)", palette().dimText)) events.closed = true;
}

void PlaceList::takeKeys(Events& events) {
  wantKeyboard();
  if (takePress({GLFW_KEY_ESCAPE})) events.closed = true;
  enterWaits_ = takeEnter() || enterWaits_;
  events.accepted = !waiting_ && std::exchange(enterWaits_, false) && !rows_.empty();
  if (rows_.empty()) return;
  const std::size_t before = chosen_;
  constexpr std::size_t kPage = 7;
  if (takePress({GLFW_KEY_DOWN})) chosen_ = (chosen_ + 1) % rows_.size();
  if (takePress({GLFW_KEY_UP})) chosen_ = (chosen_ + rows_.size() - 1) % rows_.size();
  if (takePress({GLFW_KEY_PAGE_DOWN})) chosen_ = std::min(chosen_ + kPage, rows_.size() - 1);
  if (takePress({GLFW_KEY_PAGE_UP})) chosen_ -= std::min(chosen_, kPage);
  if (chosen_ == before && !events.accepted) return;
  events.shown = rows_[chosen_].place;
  scrollsToChosen_ = true;
  redrawWithin(0);
}

void PlaceList::drawRow(const Row& row, ImRect rect) const {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const TextSpot& spot = row.place.spot;
  const bool namesFile = mode_ != Mode::Outline && workspace_.size() > 1;
  const std::string place = namesFile
                                ? fmt::format("{}:{}", fitText(fileNameOf(spot.file), rect.GetWidth() / 4), spot.line)
                                : std::to_string(spot.line);
  const float right = rect.Max.x - scaled(8) - textSize(place).x;
  ImVec2 pen = rect.Min + ImVec2(scaled(10), scaled(2));
  drawText(list, {right, pen.y}, palette().dimText, place);
  if (row.kind) {
    drawIcon(list, iconOf(*row.kind), {pen.x + scaled(8), rect.GetCenter().y}, scaled(16), colourOf(*row.kind));
    pen.x += scaled(24);
  }
  const UseFace code(Face::Code);
  const std::string fitted = fitText(row.text, right - scaled(12) - pen.x);
  const bool isMarked = fitted.compare(0, row.end, row.text, 0, row.end) == 0;
  const std::string_view text = fitted;
  const std::size_t begin = isMarked ? row.begin : text.size();
  const std::size_t end = isMarked ? row.end : text.size();
  const float from = pen.x + textSize(text.substr(0, begin)).x;
  const float to = pen.x + textSize(text.substr(0, end)).x;
  if (!row.kind) list->AddRectFilled({from, rect.Min.y + 1}, {to, rect.Max.y - 1}, palette().match);
  drawText(list, pen, palette().dimText, text.substr(0, begin));
  drawText(list, {from, pen.y}, palette().text, text.substr(begin, end - begin));
  drawText(list, {to, pen.y}, palette().dimText, text.substr(end));
}

PlaceList::Events PlaceList::draw(ImVec2 size, bool focused) {
  Events events;
  if (!isOpen()) return events;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette().panel);
  if (beginChild("places", size, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoNav)) {
    const ImRect whole = ImGui::GetCurrentWindow()->Rect();
    ImGui::GetWindowDrawList()->AddLine(whole.Min, whole.GetTR(), palette().border);
    events.clicked =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    drawHeader(focused, events);
    if (focused) takeKeys(events);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
    if (beginChild("rows", {0, 0}, false, ImGuiWindowFlags_NoNav)) {
      // The window knows how far it can scroll only from its second frame.
      if (scrollsToChosen_ && !rows_.empty()) scrollToRow(chosen_, placeRowHeight());
      scrollsToChosen_ = scrollsToChosen_ && ImGui::IsWindowAppearing();
      forVisibleRows(rows_.size(), [&](std::size_t index) {
        ImGui::InvisibleButton("row", {std::max(1.0F, ImGui::GetContentRegionAvail().x), placeRowHeight()});
        const ImRect rect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
        if (ImGui::IsItemActivated()) {
          events.shown = rows_[chosen_ = index].place;
          events.accepted = closesOnAccept() || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        }
        if (index == chosen_ || ImGui::IsItemHovered()) {
          ImGui::GetWindowDrawList()->AddRectFilled(
              rect.Min, rect.Max, index == chosen_ && focused ? palette().selection : palette().hovered);
        }
        drawRow(rows_[index], rect);
      });
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  return events;
}

}  // namespace fragstep
