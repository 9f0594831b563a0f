#pragma once

#include "core/frontends/common/compile_request.h"

namespace fragstep {

// Runs an outside compiler on the request's last file, and imports the SPIR-V. The compiler reads copies of the file
// and its includes, and so sees unsaved text. Throws InputError if the compiler cannot be run.
CompileResult compileExternally(Language language, const CompileRequest& request);

}  // namespace fragstep
