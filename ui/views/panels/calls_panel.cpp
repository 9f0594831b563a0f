#include <fmt/format.h>

#include <algorithm>

#include "ui/model/cached.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/panels/panels.h"
#include "ui/views/values/value_format.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

// Each call of one function, with its arguments and result.
class CallsPanel : public Panel {
 public:
  CallsPanel() : Panel("Calls", Topic::Run) {}

  void draw(Workbench& bench) override {
    const DebugSession* session = sessionOrHint(bench, "list the calls of each function");
    if (session == nullptr) return;
    const std::vector<CalledFunction>& functions =
        functions_.get(runKeyOf(*session), [&] { return calledFunctions(*session); });
    if (functions.empty()) return emptyState("This run makes no calls.");
    followSelectedFrame(bench.debugger);
    const auto found = std::find_if(functions.begin(), functions.end(),
                                    [&](const CalledFunction& each) { return each.id == chosen_; });
    const CalledFunction& chosen = found != functions.end() ? *found : functions.front();
    if (beginChild("functions", {scaled(170), 0})) {
      forVisibleRows(functions.size(), [&](std::size_t row) {
        const TraceFunction& function = session->trace().functions[functions[row].id];
        if (listRow(&functions[row] == &chosen)) chosen_ = functions[row].id;
        tooltip(function.declaration);
        const std::string count = grouped(functions[row].calls.size());
        label(fitText(function.name, ImGui::GetContentRegionAvail().x - textSize(count).x - scaled(8)),
              palette().syntax.function);
        labelAtRight(count, palette().dimText);
      });
    }
    ImGui::EndChild();
    ImGui::SameLine();
    drawCalls(bench, *session, chosen);
  }

 private:
  static constexpr std::size_t kPage = 256;
  static constexpr std::size_t kMostArguments = 24;

  struct CalledFunction {
    ir::FunctionId id = 0;
    std::vector<TracedCall> calls;
  };

  static std::vector<CalledFunction> calledFunctions(const DebugSession& session) {
    std::vector<CalledFunction> functions(session.trace().functions.size());
    for (const TracedCall& call : session.cursor().index().calls()) {
      functions[call.function].id = call.function;
      functions[call.function].calls.push_back(call);
    }
    std::erase_if(functions, [](const CalledFunction& function) { return function.calls.empty(); });
    return functions;
  }

  void followSelectedFrame(const Debugger& debugger) {
    const std::vector<StackFrame>& stack =
        stack_.get(debugger.revision(), [&] { return debugger.session()->inspector().stack(); });
    if (stack.empty() || stack[debugger.session()->cursor().frame()].function == frameFunction_) return;
    chosen_ = frameFunction_ = stack[debugger.session()->cursor().frame()].function;
  }

  // The visible rows span at most two pages of calls; ImGui also asks for the first row, to measure it.
  const CallSummary* summary(const DebugSession& session, ir::FunctionId function, std::size_t row) {
    const std::size_t page = row / kPage;
    const std::vector<CallSummary>& calls = pages_[page == 0 ? 2 : page % 2].get(
        {runKeyOf(session), function, page},
        [&] { return callsOf(session.trace(), session.cursor().index(), function, page * kPage, kPage); });
    return row % kPage < calls.size() ? &calls[row % kPage] : nullptr;
  }

  void drawCalls(Workbench& bench, const DebugSession& session, const CalledFunction& function) {
    const CallSummary* first = summary(session, function.id, 0);
    if (first == nullptr) return;
    const std::size_t arguments = std::min(first->arguments.size(), kMostArguments);
    const bool returns = first->result.has_value();
    ImGui::PushID(static_cast<int>(function.id));
    const bool visible = beginListTable("calls", static_cast<int>(arguments) + (returns ? 3 : 2));
    if (!visible) return ImGui::PopID();
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed,
                            std::max(textSize(grouped(function.calls.size())).x, scaled(32)));
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, 1);
    const auto setUpColumn = [](const NamedValue& value) {
      ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch,
                              static_cast<float>(std::min(value.type.slots(), 4U)));
    };
    for (std::size_t index = 0; index < arguments; ++index) setUpColumn(first->arguments[index]);
    if (returns) setUpColumn(*first->result);

    const auto after = std::partition_point(function.calls.begin(), function.calls.end(), [&](const TracedCall& call) {
      return call.entered <= session.cursor().position();
    });
    std::optional<std::size_t> current;
    if (after != function.calls.begin() && session.cursor().position() <= std::prev(after)->exited)
      current = after - function.calls.begin() - 1;
    if (current && current != shown_) scrollToRow(*current + 1, tableRowHeight());
    shown_ = current;

    headerCell("Call");
    headerCell("From");
    for (std::size_t index = 0; index < arguments; ++index) headerCell(first->arguments[index].name);
    if (returns) headerCell("Result");
    forVisibleRows(function.calls.size(), [&](std::size_t row) {
      ImGui::TableNextRow();
      if (const CallSummary* call = summary(session, function.id, row))
        drawCall(bench, *call, row, row == current, arguments, returns);
    });
    ImGui::EndTable();
    ImGui::PopID();
  }

  static void drawCall(Workbench& bench, const CallSummary& call, std::size_t row, bool current, std::size_t arguments,
                       bool returns) {
    const UseFace code(Face::Code);
    ImGui::TableNextColumn();
    if (listRow(current))
      bench.move([position = call.firstStep](DebugSession& session) { session.cursor().seek(position); });
    label(grouped(row + 1), palette().faintText);
    ImGui::TableNextColumn();
    fittedLabel(placeText(bench.debugger.session()->trace(), call.site), palette().dimText);
    const auto cell = [&](const NamedValue& value) {
      ImGui::TableNextColumn();
      drawValue(value, bench.view.radix);
      if (ImGui::IsItemHovered()) showTooltip(describeValue(value, bench.view.radix));
    };
    for (std::size_t index = 0; index < std::min(arguments, call.arguments.size()); ++index)
      cell(call.arguments[index]);
    if (returns && call.result) cell(*call.result);
  }

  ir::FunctionId chosen_ = ir::kNone;
  ir::FunctionId frameFunction_ = ir::kNone;
  std::optional<std::size_t> shown_;
  Cached<RunKey, std::vector<CalledFunction>> functions_;
  Cached<std::uint64_t, std::vector<StackFrame>> stack_;
  std::array<Cached<std::tuple<RunKey, ir::FunctionId, std::size_t>, std::vector<CallSummary>>, 3> pages_;
};

}  // namespace

std::unique_ptr<Panel> makeCallsPanel() { return std::make_unique<CallsPanel>(); }

}  // namespace fragstep
