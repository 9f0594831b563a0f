#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/loop_pickers.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

// The run from left to right, with each call under its caller.
class TimelinePanel : public Panel {
 public:
  TimelinePanel() : Panel("Timeline", Topic::Run) {}

  void draw(Workbench& bench) override {
    DebugSession* session = sessionOrHint(bench, "see its whole run, call by call");
    if (session == nullptr) return;
    follow(*session);
    const std::vector<LoopPlace>* found = loops_.get(momentOf(*session), [&] {
      return bench.debugger.sessionTasks().ask("loops", [](DebugSession& copy) { return copy.loops().around(); });
    });
    // The pickers stay while the next answer comes, so that a drag goes on.
    if (found != nullptr) shownLoops_ = *found;
    const std::vector<LoopPlace>& loops = shownLoops_;
    const ImVec2 header = ImGui::GetCursorPos();
    const bool zoomed = to_ - from_ < end_ - begin_;
    ImGui::SetCursorPosX(ImGui::GetWindowWidth() - ImGui::GetFrameHeight() - scaled(6));
    if (iconButton("whole", Icon::Fit, "Show the whole run", zoomed ? palette().text : palette().faintText))
      show(begin_, end_);
    ImGui::SetCursorPos(header);
    if (loops.empty()) {
      ImGui::AlignTextToFramePadding();
      label(fitText(navigating() ? "Left and Right move through the run. Page Up and Page Down zoom."
                                 : "Drag to move through the run. Turn the wheel to zoom, or double-click a call.",
                    ImGui::GetContentRegionAvail().x - scaled(30)),
            palette().faintText);
    }
    drawLoopPickers(bench, session->trace(), loops);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    area_ = {corner, corner + ImMax(ImGui::GetContentRegionAvail(), ImVec2(8, 8))};
    hitArea("bars", area_.GetSize(),
            ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    ImGui::PushClipRect(area_.Min - ImVec2(scaled(6), 0), area_.Max + ImVec2(scaled(6), 0), true);
    const std::optional<TimelineBar> hovered = drawBars(bench, *session);
    drawPlayhead(session->cursor().position());
    ImGui::PopClipRect();
    handlePointer(bench, *session, hovered);
    if (itemHasKeyboard()) handleKeys(bench);
  }

 private:
  double positionAt(float x) const { return from_ + (to_ - from_) * (x - area_.Min.x) / area_.GetWidth(); }
  float xOf(double position) const {
    const double share = std::clamp((position - from_) / (to_ - from_), 0.0, 1.0);
    return std::round(area_.Min.x + static_cast<float>(share) * area_.GetWidth());
  }

  void show(double from, double to) {
    const double span = std::min(std::max(to - from, 16.0), end_ - begin_);
    from_ = std::max(std::min(from, end_ - span), begin_);
    to_ = from_ + span;
  }

  // Starts with the whole run, and keeps the playhead in sight as it moves.
  void follow(const DebugSession& session) {
    if (std::exchange(run_, runKeyOf(session)) != runKeyOf(session)) {
      shownLoops_.clear();
      shownBars_.clear();
    }
    const double begin =
        session.cursor().index().calls().empty() ? 0 : session.cursor().index().calls().front().entered;
    const double end = std::max<double>(session.trace().events.size(), begin + 1);
    if (begin != begin_ || end != end_) {
      begin_ = begin;
      end_ = end;
      show(begin, end);
    }
    const double position = session.cursor().position();
    if (position != playhead_ && (position < from_ || position > to_) && !ImGui::IsAnyItemActive()) {
      const double half = (to_ - from_) / 2;
      show(position - half, position + half);
    }
    playhead_ = position;
  }

  std::optional<TimelineBar> drawBars(Workbench& bench, const DebugSession& session) {
    const auto from = static_cast<Position>(from_);
    const auto to = static_cast<Position>(std::ceil(to_));
    const auto resolution = static_cast<Position>(2 * (to_ - from_) / area_.GetWidth());
    const std::vector<TimelineBar>* made = bars_.get({runKeyOf(session), from, to, resolution}, [&] {
      return bench.debugger.sessionTasks().ask("timeline", [=](DebugSession& copy) {
        return timelineBars(copy.cursor().index(), from, to, std::max<Position>(resolution, 1));
      });
    });
    if (made != nullptr) shownBars_ = *made;
    const std::vector<TimelineBar>& bars = shownBars_;
    const float top = area_.Min.y + scaled(7);
    const float lineHeight = ImGui::GetTextLineHeight();
    const float rows = static_cast<float>(session.cursor().index().maxDepth() + 1);
    const float height = std::clamp(std::floor((area_.Max.y - top) / rows), 3.0F, lineHeight + scaled(6));
    ImDrawList* list = ImGui::GetWindowDrawList();
    std::optional<TimelineBar> hovered;
    for (const TimelineBar& bar : bars) {
      const float y = top + height * static_cast<float>(bar.depth);
      const ImRect rect({xOf(bar.begin), y}, {std::max(xOf(bar.end) - 1, xOf(bar.begin) + 1), y + height - 1});
      const bool current = bar.begin <= session.cursor().position() && session.cursor().position() <= bar.end;
      const ImU32 fill = palette().categories[bar.function % palette().categories.size()];
      list->AddRectFilled(rect.Min, rect.Max, faded(fill, bar.calls > 1 ? 0.7F : 1),
                          rect.GetWidth() > scaled(12) ? scaled(3) : 0);
      if (current && rect.GetWidth() > 3) list->AddRect(rect.Min, rect.Max, faded(palette().text, 0.45F), scaled(3));
      if (ImGui::IsItemHovered() && rect.Contains(ImGui::GetMousePos())) hovered = bar;
      if (height < lineHeight - scaled(2) || rect.GetWidth() < scaled(38)) continue;
      const std::string text =
          bar.calls > 1 ? grouped(bar.calls) + " calls" : session.trace().functions[bar.function].name;
      drawText(list, rect.Min + ImVec2(scaled(4), std::floor((height - lineHeight) / 2)), palette().text,
               fitText(text, rect.GetWidth() - scaled(6)));
    }
    return hovered;
  }

  void drawPlayhead(Position position) const {
    if (position < from_ || position > to_) return;
    const float x = xOf(position);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled({x - 1, area_.Min.y}, {x + 1, area_.Max.y}, palette().step);
    list->AddTriangleFilled({x - scaled(5), area_.Min.y}, {x + scaled(5), area_.Min.y}, {x, area_.Min.y + scaled(7)},
                            palette().step);
  }

  void handleKeys(Workbench& bench) {
    const double span = to_ - from_;
    if (takePress({GLFW_KEY_PAGE_UP})) show(playhead_ - span / 4, playhead_ + span / 4);
    if (takePress({GLFW_KEY_PAGE_DOWN})) show(playhead_ - span, playhead_ + span);
    for (const auto& [key, direction] : {std::pair{GLFW_KEY_LEFT, -1}, {GLFW_KEY_RIGHT, 1}}) {
      if (!takePress({key})) continue;
      const auto position = static_cast<Position>(std::clamp(playhead_ + direction * span / 50, begin_, end_));
      bench.move([position, forwards = direction > 0](DebugSession& moved) {
        forwards ? moved.cursor().seek(moved.cursor().nextStepAfter(position)) : moved.cursor().seekNear(position);
      });
    }
  }

  void handlePointer(Workbench& bench, const DebugSession& session, const std::optional<TimelineBar>& hovered) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
    const double pointed = positionAt(io.MousePos.x);
    if (hovered && !ImGui::IsItemActive()) {
      const std::span<const Position> steps = session.cursor().index().steps();
      const std::string& declaration = session.trace().functions[hovered->function].declaration;
      showTooltip(fmt::format(
          "{}\n{} steps",
          hovered->calls > 1 ? grouped(hovered->calls) + " calls, the first to " + declaration : declaration,
          grouped(countReached(steps, hovered->end) - countReached(steps, hovered->begin))));
    }
    if (hovered && ImGui::IsMouseDoubleClicked(0)) {
      const double margin = (hovered->end - hovered->begin) * 0.05;
      show(hovered->begin - margin, hovered->end + margin);
    } else if (io.MouseWheel != 0) {
      const double factor = std::pow(0.7, io.MouseWheel);
      if (factor > 1 || to_ - from_ > 16)
        show(pointed - (pointed - from_) * factor, pointed + (to_ - pointed) * factor);
    } else if (ImGui::IsItemActive() && !ImGui::IsMouseDown(0)) {
      const double shift = positionAt(io.MousePos.x - io.MouseDelta.x) - pointed;
      show(from_ + shift, to_ + shift);
    } else if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && io.MouseDelta.x != 0)) {
      const auto position = static_cast<Position>(std::round(std::clamp(pointed, from_, to_)));
      bench.move([position](DebugSession& moved) { moved.cursor().seekNear(position); });
    }
  }

  ImRect area_;
  double begin_ = 0;  // The whole run's range of events.
  double end_ = 0;
  double from_ = 0;  // The visible range of events.
  double to_ = 1;
  double playhead_ = 0;
  RunKey run_;
  Awaited<MomentKey, std::vector<LoopPlace>> loops_;
  std::vector<LoopPlace> shownLoops_;
  std::vector<TimelineBar> shownBars_;
  Awaited<std::tuple<RunKey, Position, Position, Position>, std::vector<TimelineBar>> bars_;
};

}  // namespace

std::unique_ptr<Panel> makeTimelinePanel() { return std::make_unique<TimelinePanel>(); }

}  // namespace fragstep
