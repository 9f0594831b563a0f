#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/source/diagnostics.h"

namespace fragstep {

// Why a trace ends before its shader does.
struct TraceNotice {
  std::string summary;           // Empty for a complete trace. A whole sentence unless a cause follows.
  std::optional<Problem> cause;  // The loop that used up the steps.

  bool empty() const { return summary.empty(); }
  TraceNotice atPhysicalLine() const;
  // One sentence with the cause's place inside, as a trace file stores it.
  std::string sentence(Remedies remedies) const;
  // A warning at the cause's place. Its message is a whole sentence, the remedy included.
  Problem warning(Remedies remedies) const;
};

// The notice of a trace file, whose format has only the sentence and the span of the loop. A sentence of another shape
// stays as it is.
TraceNotice readTraceNotice(std::string_view sentence, Span loop, const SourceSet& sources);

}  // namespace fragstep
