#include "core/system/on_desktop/signals.h"

#include <uv.h>

namespace fragstep {

// libuv's names for Ctrl+C, Ctrl+Break and closing the console.
std::vector<int> interruptSignals() { return {SIGINT, SIGBREAK, SIGHUP}; }

// The C library's raise would exit with 3, which is one of fragstep's own statuses.
void endBySignal(int /*signal*/) { ::TerminateProcess(::GetCurrentProcess(), STATUS_CONTROL_C_EXIT); }

}  // namespace fragstep
