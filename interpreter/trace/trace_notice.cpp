#include "interpreter/trace/trace_notice.h"

#include <fmt/format.h>

namespace fragstep {

TraceNotice TraceNotice::atPhysicalLine() const {
  return {summary, cause ? std::optional(fragstep::atPhysicalLine(*cause)) : std::nullopt};
}

std::string TraceNotice::sentence(Remedies remedies) const {
  return cause ? fmt::format("{}: {}.", summary, placedMessage(*cause, remedies)) : summary;
}

Problem TraceNotice::warning(Remedies remedies) const {
  if (!cause) return {.severity = Severity::Warning, .message = summary};
  return {.severity = Severity::Warning,
          .place = cause->place,
          .message = fmt::format("{}: {}.", summary, wordedMessage(*cause, remedies)),
          .length = cause->length,
          .excerpt = cause->excerpt};
}

TraceNotice readTraceNotice(std::string_view sentence, Span loop, const SourceSet& sources) {
  constexpr std::string_view kCause = ": this is still running";
  const std::size_t causeAt = sentence.rfind(kCause);
  if (!loop.valid() || causeAt == std::string_view::npos) return {std::string(sentence)};
  std::string_view message = sentence.substr(causeAt + 2);
  // The remedy is left out: it was worded for whichever program wrote the file.
  message = message.substr(0, message.find_first_of(";."));
  return {std::string(sentence.substr(0, sentence.find(": "))),
          locate({loop, {.kind = ProblemKind::OutOfSteps, .message = std::string(message)}}, sources)};
}

}  // namespace fragstep
