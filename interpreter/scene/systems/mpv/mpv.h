#pragma once

#include <optional>
#include <string_view>

#include "core/source/source_part.h"
#include "interpreter/scene/systems/readers.h"

namespace fragstep {

std::optional<Scene> readMpvHooks(const ReaderInput& input);

// The code of one hook, after what mpv declares for it. `argument` is the hook's number in the file, from 0, and the
// point at which it runs, as in "2 LUMA". Throws InputError.
SourcePart cutMpvHook(std::string_view text, std::string_view argument, const CompileOptions& options);

}  // namespace fragstep
