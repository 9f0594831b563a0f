#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_format.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

// What printf, assertions and logpoints gave, then the expressions that were typed, each with its value at the time.
class ConsolePanel : public Panel {
 public:
  ConsolePanel() : Panel("Console", Topic::Run) {}

  bool relevant(const Workbench& bench) const override {
    const DebugSession* session = bench.debugger.session();
    const auto logs = [](const Breakpoint& breakpoint) { return !breakpoint.log.empty(); };
    return session != nullptr && (!entries_.empty() || !session->cursor().index().messages().empty() ||
                                  std::ranges::any_of(bench.debugger.breakpoints().all(), logs));
  }

  void draw(Workbench& bench) override {
    const bool focus = bench.requests.takeFocus(name()) || std::exchange(focusField_, false);
    DebugSession* session = sessionOrHint(bench, "evaluate expressions and see what its logpoints print");
    if (session == nullptr) return;
    if (beginChild("lines", {0, -ImGui::GetFrameHeightWithSpacing()})) drawLines(bench, *session);
    ImGui::EndChild();
    if (focus) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeightWithSpacing());
    const char* hint = session->run() != nullptr
                           ? "Evaluate an expression here, such as a call to one of the shader's functions"
                           : "Evaluate an expression (calls need the shader, which this trace lacks)";
    constexpr ImGuiInputTextFlags kFlags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory;
    if (textField("expression", typed_, hint, kFlags, recall, this) && !typed_.empty()) {
      entries_.push_back({typed_, startEvaluation(bench.debugger.sessionTasks(), typed_)});
      typed_.clear();
      recalled_ = entries_.size();
      focusField_ = scrollToEnd_ = true;
    }
    ImGui::SameLine(0, scaled(4));
    if (iconButton("clear", Icon::Clear, "Clear what was typed", palette().dimText)) entries_.clear();
  }

 private:
  struct Entry {
    std::string expression;
    Task<Evaluation> evaluation;
  };

  // Up and Down bring back earlier expressions.
  static int recall(ImGuiInputTextCallbackData* data) {
    ConsolePanel& console = *static_cast<ConsolePanel*>(data->UserData);
    const bool up = data->EventKey == ImGuiKey_UpArrow;
    console.recalled_ =
        std::min(up ? std::max<std::size_t>(console.recalled_, 1) - 1 : console.recalled_ + 1, console.entries_.size());
    data->DeleteChars(0, data->BufTextLen);
    if (console.recalled_ < console.entries_.size())
      data->InsertChars(0, console.entries_[console.recalled_].expression.c_str());
    return 0;
  }

  static void drawOutput(Workbench& bench, const DebugSession& session, const OutputLine& line) {
    const UseFace code(Face::Code);
    if (listRow(line.position == session.cursor().position())) {
      bench.move([position = line.position](DebugSession& moved) { moved.cursor().seek(position); });
    }
    label(placeText(session.trace(), line.location), palette().faintText);
    ImGui::SameLine();
    const ImU32 ink = line.kind == OutputLine::Kind::Assertion ? palette().error : palette().text;
    fittedLabel(std::string_view(line.text).substr(0, line.text.find_last_not_of('\n') + 1),
                line.position > session.cursor().position() ? palette().faintText : ink);
  }

  static void drawEntry(Workbench& bench, const Entry& entry) {
    static const Evaluation kPending{.error = std::string(kEvaluating)};
    const Evaluation& evaluation = entry.evaluation.running() ? kPending : *entry.evaluation.result();
    const UseFace code(Face::Code);
    const std::optional<NamedValue>& value = evaluation.value;
    listRow(false);
    if (value) tooltip(describeValue(*value, bench.view.radix));
    if (value && beginItemMenu("menu")) {
      if (ImGui::MenuItem("Copy value")) bench.copy(value->text(bench.view.radix, std::string::npos));
      if (ImGui::MenuItem("Copy as a literal")) bench.copy(value->literal());
      if (ImGui::MenuItem("Add to watches"))
        bench.later([&bench, text = entry.expression] { bench.debugger.watches().add(text); });
      ImGui::EndPopup();
    }
    label(fitText("> " + entry.expression, ImGui::GetContentRegionAvail().x / 2), palette().accent);
    ImGui::SameLine(0, scaled(16));
    if (value) {
      drawValue(*value, bench.view.numbers());
    } else {
      fittedLabel(evaluation.error, &evaluation == &kPending ? palette().dimText : palette().error);
    }
  }

  void drawLines(Workbench& bench, DebugSession& session) {
    const std::vector<OutputLine>* found = output_.get({runKeyOf(session), bench.debugger.breakpoints().all()}, [&] {
      return bench.debugger.sessionTasks().ask(
          "output", [](DebugSession& copy) { return copy.stepper().output(0, copy.trace().events.size()); });
    });
    const std::span<const OutputLine> output = found != nullptr ? std::span(*found) : std::span<const OutputLine>();
    if (found == nullptr) label("Evaluating the logpoints…", palette().dimText);
    if (output.size() == Stepper::kMostOutputLines)
      label(fmt::format("Only the first {} lines are shown.", grouped(output.size())), palette().warning);
    if (found != nullptr && output.empty() && entries_.empty())
      return emptyState("What printf, assertions and logpoints give appears here.");
    forVisibleRows(output.size() + entries_.size(), [&](std::size_t row) {
      row < output.size() ? drawOutput(bench, session, output[row]) : drawEntry(bench, entries_[row - output.size()]);
    });
    if (std::exchange(scrollToEnd_, false)) ImGui::SetScrollHereY(1);
  }

  std::string typed_;
  std::vector<Entry> entries_;
  std::size_t recalled_ = 0;
  bool focusField_ = false;
  bool scrollToEnd_ = false;
  Awaited<std::pair<RunKey, std::vector<Breakpoint>>, std::vector<OutputLine>> output_;
};

}  // namespace

std::unique_ptr<Panel> makeConsolePanel() { return std::make_unique<ConsolePanel>(); }

}  // namespace fragstep
