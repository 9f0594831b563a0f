#include "interpreter/trace/trace_notice.h"

#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("the notice in a trace file takes the remedy of whoever opens the file", "[trace]") {
  SourceSet sources;
  const Span loop{sources.add({.name = "C:/a.frag", .text = "\n  while (true) {}"}), 3, 8};
  const TraceNotice notice = readTraceNotice(
      "The trace stops at its limit of 50 events: C:/a.frag:2:3: this is still running after the limit of 1000 steps "
      "and may never end; --max-steps raises the limit.",
      loop, sources);
  const Remedies ask = [](const Problem& problem) -> std::string {
    return problem.kind == ProblemKind::OutOfSteps ? "; ask for more" : "";
  };
  const std::string cause = "this is still running after the limit of 1000 steps and may never end; ask for more.";
  CHECK(notice.sentence(ask) == "The trace stops at its limit of 50 events: C:/a.frag:2:3: " + cause);
  CHECK(problemLine(notice.warning(ask), ask) ==
        "C:/a.frag:2:3: warning: The trace stops at its limit of 50 events: " + cause);
  CHECK(readTraceNotice("Cut short: no reason.", loop, sources).sentence(ask) == "Cut short: no reason.");
}

}  // namespace fragstep
