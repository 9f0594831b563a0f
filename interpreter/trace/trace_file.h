#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "interpreter/trace/trace.h"

namespace fragstep {

enum class TraceFormat : std::uint8_t { Json, Skia, Text };

// Streams the trace as seen from `lane`, by default the lane of its own pixel.
void writeTrace(std::ostream& out, const Trace& trace, TraceFormat format, int lane = -1);

// Replaces the file whole or not at all. `remedies` words the trace's notice. Throws InputError.
// Only a regular file gets the exact text; standard output, a device or a pipe gets the text through terminalSafe.
void saveTrace(const std::string& path, const Trace& trace, TraceFormat format, int lane = -1,
               Remedies remedies = noRemedy);

// Reads our JSON or Skia's. Throws InputError, with `name` and the place of the damage.
std::shared_ptr<const Trace> readTrace(std::string_view text, const std::string& name);
std::shared_ptr<const Trace> loadTrace(const std::string& path);  // Likewise.

}  // namespace fragstep
