#include "core/system/interrupts.h"

#include <memory>
#include <system_error>
#include <thread>
#include <utility>

#include "core/system/on_desktop/event_loop.h"
#include "core/system/on_desktop/signals.h"

namespace fragstep {
namespace {

struct Interrupts {
  std::recursive_mutex mutex;
  std::list<std::function<void()>> cleanups;
  bool listenerWanted = false;
  std::unique_ptr<EventLoop> loop;
};

// Never destroyed, since the listening thread outlives main.
Interrupts& interrupts() {
  static auto* const state = new Interrupts;
  return *state;
}

void cleanUpAndEnd(uv_signal_t* /*handle*/, int signal) {
  interrupts().mutex.lock();
  for (const std::function<void()>& cleanup : interrupts().cleanups) cleanup();
  endBySignal(signal);
}

void listenForInterrupts() {
  std::unique_ptr<EventLoop>& loop = interrupts().loop = std::make_unique<EventLoop>();
  for (const int signal : interruptSignals()) uv_signal_start(loop->add(uv_signal_init), cleanUpAndEnd, signal);
  try {
    std::thread(uv_run, loop->get(), UV_RUN_DEFAULT).detach();
  } catch (const std::system_error&) {
    loop.reset();  // With no thread to listen, the signals must keep their default action.
  }
}

}  // namespace

void cleanUpOnInterrupts() {
  const std::lock_guard lock(interrupts().mutex);
  interrupts().listenerWanted = true;
}

std::unique_lock<std::recursive_mutex> delayInterrupts() {
  std::unique_lock lock(interrupts().mutex);
  // Started only now, so that a command which writes no file pays nothing.
  if (std::exchange(interrupts().listenerWanted, false)) listenForInterrupts();
  return lock;
}

InterruptCleanup::InterruptCleanup(std::function<void()> cleanup) {
  const auto delay = delayInterrupts();
  entry_ = interrupts().cleanups.insert(interrupts().cleanups.begin(), std::move(cleanup));
}

InterruptCleanup::~InterruptCleanup() {
  const std::lock_guard lock(interrupts().mutex);
  interrupts().cleanups.erase(entry_);
}

}  // namespace fragstep
