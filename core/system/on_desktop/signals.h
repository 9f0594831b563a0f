#pragma once

#include <vector>

// For use inside core/system.
namespace fragstep {

std::vector<int> interruptSignals();  // Without those that this process was told to ignore.
void endBySignal(int signal);

}  // namespace fragstep
