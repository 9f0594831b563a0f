#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "interpreter/debugger/session/session.h"
#include "interpreter/trace/trace_file.h"

// Traces and steps a shader with no host round it. Its text follows withPreamble, and so starts on line 2.
namespace fragstep::testing {

inline constexpr Size kDebuggedSize{4, 4};

std::shared_ptr<const Trace> traceOf(std::string_view text, Pixel pixel = {}, const RunOptions& options = {},
                                     std::size_t maxEvents = limits::kTraceEvents);
std::unique_ptr<DebugSession> sessionOf(std::string_view text, Pixel pixel = {}, const Bindings& bindings = {});

std::string exported(const Trace& trace, TraceFormat format, int lane = -1);

// A lane's events without its scopes, as in "enter f; a=1; line 3; exit f; ".
std::string storyOf(const Trace& trace, int lane = -1);

int lineOf(const DebugSession& session);                // Of the innermost frame.
std::string whereIs(const DebugSession& session);       // "f:3 main:9"
std::string shown(const Evaluation& evaluation);        // The value, or "error: ...".
std::string shown(std::span<const NamedValue> values);  // "a=1 b=(2, 3)* c=?": changed and unset.
std::string shownGroup(DebugSession& session, VariableGroup::Kind kind);

}  // namespace fragstep::testing
