#include "core/system/on_desktop/signals.h"

#include <csignal>

namespace fragstep {

std::vector<int> interruptSignals() {
  std::vector<int> signals{SIGINT, SIGTERM, SIGHUP};
  // As under nohup.
  std::erase_if(signals, [](int signal) {
    struct sigaction action{};
    return ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
  });
  return signals;
}

void endBySignal(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace fragstep
