#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "app/dap/launch_options.h"
#include "app/dap/request.h"
#include "app/dap/source_map.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/debugger/quad_findings.h"

namespace fragstep::dap {

// Answers requests from one Debugger, one at a time. A handler throws InputError or UsageError to refuse; once it
// has replied it may go on to send events.
class Adapter {
 public:
  explicit Adapter(Connection& connection) : connection_(connection) {}

  void answer(Request& request);

 private:
  struct AskedBreakpoint {
    SourceKey source;
    Breakpoint asked;  // Without its file, which only a launch can tell.
    Json state;        // What the client was last told.
  };

  struct FrameId {
    int lane = 0;
    int frame = 0;
  };

  // What a variablesReference stands for: a scope, or a value with children.
  using Expandable = std::variant<std::vector<NamedValue>, NamedValue>;

  // adapter.cpp
  void dispatch(Request& request);
  DebugSession& session();  // Throws if there is none.
  void say(std::string_view category, std::string text, Json place = Json::object());

  // launch_requests.cpp
  static Json capabilities();
  void initialize(Request& request);
  void launch(Request& request);
  void configurationDone(Request& request);
  void restart(Request& request);
  void terminate(Request& request);
  void load(LaunchOptions options);
  void openProgram(const Arguments& arguments);
  void sayProblems(const std::string& program);
  void leaveTrace();
  void adoptTrace();
  void endProgram();

  // breakpoint_requests.cpp
  static Json findingFilters();
  void setBreakpoints(Request& request);
  void setExceptionBreakpoints(Request& request);
  void exceptionInfo(Request& request);
  void applyBreakpoints();
  Json stateOf(const AskedBreakpoint& breakpoint, const Breakpoint* placed) const;
  // Those that the client wants to stop for, in the selected lane's steps from `first` to `last`.
  std::vector<const StepFinding*> findingsBetween(Position first, Position last);

  // stepping_requests.cpp
  void resume(Request& request);
  void reverseContinue(Request& request);
  void next(Request& request);
  void stepIn(Request& request);
  void stepOut(Request& request);
  void stepBack(Request& request);
  void restartFrame(Request& request);
  void pause(Request& request);
  void changePixel(Request& request, std::string_view text);
  void start();
  void step(Request& request, void (DebugSession::*move)(Heading), Heading heading);
  void travel(void (DebugSession::*move)(Heading), Heading heading);
  void arrive();
  void finish();
  void forgetStop();
  void sayOutput(Position from);
  void sayFindings();
  void announceStop(std::string_view reason, Json details = Json::object());

  // stack_requests.cpp
  void threads(Request& request);
  void stackTrace(Request& request);
  void source(Request& request);
  void loadedSources(Request& request);
  void announceThreads(std::string_view reason);
  static int threadOf(int lane) { return lane + 1; }
  int laneOfThread(const JsonNode& arguments);
  FrameId frameOf(const JsonNode& id);

  // value_requests.cpp
  void scopes(Request& request);
  void variables(Request& request);
  void evaluate(Request& request);
  std::optional<Evaluation> evaluateHovered(const JsonNode& arguments, std::string_view expression);
  int referenceTo(Expandable expandable);
  Json describe(const NamedValue& value, const char* textKey, Radix radix, std::size_t maxLength);

  Connection& connection_;
  SourceMap sources_;
  bool initialized_ = false;
  bool configured_ = false;
  std::string firstFolder_;

  std::optional<LaunchOptions> launched_;
  std::unique_ptr<Debugger> debugger_;  // Null before a launch, and once the program has ended.

  std::vector<AskedBreakpoint> breakpoints_;
  int lastBreakpointId_ = 0;
  std::set<std::pair<Severity, FaultKind>> stopsFor_;
  std::optional<QuadFindings> findings_;  // Found when first needed.

  // These hold until the next move.
  std::vector<const StepFinding*> stoppedFor_;
  std::deque<Expandable> expandables_;
};

}  // namespace fragstep::dap
