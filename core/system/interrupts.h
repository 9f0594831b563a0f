#pragma once

#include <functional>
#include <list>
#include <mutex>

// An interrupt is Ctrl+C, SIGTERM or SIGHUP. No destructor runs after an interrupt, so temporary files and child
// processes register their cleanup here.
namespace fragstep {

// From now on, an interrupt runs the registered cleanups, and then ends the process by the same signal. The library
// never calls this, as signals belong to the program.
void cleanUpOnInterrupts();

// Interrupts wait while the lock is held. Hold it from making something until its cleanup is registered.
[[nodiscard]] std::unique_lock<std::recursive_mutex> delayInterrupts();

// A registered cleanup. During an interrupt the destructor never returns, so the owner cannot report the damage.
class InterruptCleanup {
 public:
  explicit InterruptCleanup(std::function<void()> cleanup);  // Run on another thread, latest first.
  ~InterruptCleanup();
  InterruptCleanup(const InterruptCleanup&) = delete;
  InterruptCleanup& operator=(const InterruptCleanup&) = delete;

 private:
  std::list<std::function<void()>>::iterator entry_;
};

}  // namespace fragstep
