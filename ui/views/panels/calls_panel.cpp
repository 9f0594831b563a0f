#include <fmt/format.h>

#include <algorithm>

#include "ui/model/cached.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/paged_rows.h"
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

  bool relevant(const Workbench& bench) const override {
    return bench.debugger.session() != nullptr && bench.debugger.session()->cursor().index().calls().size() > 1;
  }

  void draw(Workbench& bench) override {
    const DebugSession* session = sessionOrHint(bench, "list the calls of each function");
    if (session == nullptr) return;
    const std::vector<CalledFunction>* listed =
        functions_.get(runKeyOf(*session), [&] { return bench.debugger.sessionTasks().ask("calls", calledFunctions); });
    if (listed == nullptr) return emptyState("Listing the calls…");
    const std::vector<CalledFunction>& functions = *listed;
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
    ImGui::BeginGroup();
    drawCalls(bench, *session, chosen);
    ImGui::EndGroup();
  }

 private:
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

  const CallSummary* summary(Workbench& bench, const DebugSession& session, ir::FunctionId function, std::size_t row) {
    return pages_.get({runKeyOf(session), function}, range_, row, [&](std::size_t first) {
      return bench.debugger.sessionTasks().ask("calls", [=](DebugSession& copy) {
        return callsOf(copy.trace(), copy.cursor().index(), function, first, decltype(pages_)::kPage);
      });
    });
  }

  static std::optional<std::size_t> runningCall(const CalledFunction& function, Position now) {
    const auto after = std::ranges::upper_bound(function.calls, now, {}, &TracedCall::entered);
    if (after == function.calls.begin() || now > std::prev(after)->exited) return std::nullopt;
    return after - function.calls.begin() - 1;
  }

  void drawCalls(Workbench& bench, const DebugSession& session, const CalledFunction& function) {
    const std::optional<std::size_t> current = runningCall(function, session.cursor().position());
    range_.follow(function.calls.size(), current);
    range_.drawPicker();
    if (function.calls.size() > RowRange::kMostRows) ImGui::NewLine();
    const CallSummary* first = summary(bench, session, function.id, range_.first());
    if (first == nullptr) return;
    const std::size_t arguments = std::min(first->arguments.size(), kMostArguments);
    const bool returns = first->result.has_value();
    ImGui::PushID(static_cast<int>(function.id));
    const bool visible = beginListTable("calls", static_cast<int>(arguments) + (returns ? 3 : 2));
    if (!visible) return ImGui::PopID();
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, countColumnWidth(function.calls.size()));
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, 1);
    const auto setUpColumn = [](const NamedValue& value) {
      ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch,
                              static_cast<float>(std::min(value.type.slots(), 4U)));
    };
    for (std::size_t index = 0; index < arguments; ++index) setUpColumn(first->arguments[index]);
    if (returns) setUpColumn(*first->result);

    range_.scrollToCurrent();
    headerCell("Call");
    headerCell("From");
    for (std::size_t index = 0; index < arguments; ++index) headerCell(first->arguments[index].name);
    if (returns) headerCell("Result");
    forVisibleRows(range_.count(), [&](std::size_t index) {
      const std::size_t row = range_.first() + index;
      ImGui::TableNextRow(0, tableRowHeight());
      if (const CallSummary* call = summary(bench, session, function.id, row))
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
    numberLabel(grouped(row + 1), palette().faintText);
    ImGui::TableNextColumn();
    fittedLabel(placeText(bench.debugger.session()->trace(), call.site), palette().dimText);
    const auto cell = [&](const NamedValue& value) {
      ImGui::TableNextColumn();
      drawValueWithTip(value, bench.view.numbers());
    };
    for (std::size_t index = 0; index < std::min(arguments, call.arguments.size()); ++index)
      cell(call.arguments[index]);
    if (returns && call.result) cell(*call.result);
  }

  ir::FunctionId chosen_ = ir::kNone;
  ir::FunctionId frameFunction_ = ir::kNone;
  RowRange range_;
  Awaited<RunKey, std::vector<CalledFunction>> functions_;
  Cached<std::uint64_t, std::vector<StackFrame>> stack_;
  RowPages<std::pair<RunKey, ir::FunctionId>, CallSummary> pages_;
};

}  // namespace

std::unique_ptr<Panel> makeCallsPanel() { return std::make_unique<CallsPanel>(); }

}  // namespace fragstep
