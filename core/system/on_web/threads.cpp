// A page has real threads only if its host sends special headers. So here threads take turns on the page's own, each
// on a stack that the browser can suspend (JavaScript Promise Integration). The linker's --wrap puts these functions
// in the place of POSIX's, so that std::thread, std::mutex and std::future work unchanged.
#include <emscripten.h>
#include <emscripten/stack.h>
#include <pthread.h>

#include <bit>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/support/cancellation.h"
#include "core/system/on_web/page.h"

namespace fragstep {

// The C++ runtime's record of the exceptions in flight. It has only one, which each thread must have to itself.
struct ExceptionState {
  void* caught = nullptr;
  unsigned uncaught = 0;
};

}  // namespace fragstep

extern "C" fragstep::ExceptionState* __cxa_get_globals();
extern "C" void _emscripten_stack_restore(std::uintptr_t pointer);

namespace fragstep {
namespace {

constexpr double kMillisecondsOfTurn = 8;

struct Stack {
  alignas(16) std::byte bytes[std::size_t{4} << 20];
};

struct Thread {
  void* (*body)(void*) = nullptr;
  void* argument = nullptr;
  std::unique_ptr<Stack> stack;
  bool hasEnded = false;
  bool isDetached = false;  // It is detached before it starts, as it starts only in a later turn.
};

// Laid over a pthread_mutex_t, which starts as zeros. Every mutex is recursive.
struct Mutex {
  Thread* owner;
  int depth;
  bool isWanted;
};
static_assert(sizeof(Mutex) <= sizeof(pthread_mutex_t));

Thread* runningThread = nullptr;  // Null for the main thread.
double endOfTurn = 0;

// Stacks are never freed: for a moment after a switch, the stack pointer is still that of the thread before.
std::vector<std::unique_ptr<Stack>> spareStacks;

void beginTurn(Thread* thread, ExceptionState exceptions) {
  runningThread = thread;
  *__cxa_get_globals() = exceptions;
  endOfTurn = emscripten_get_now() + kMillisecondsOfTurn;
}

void endTurnIfDue() {
  if (emscripten_get_now() > endOfTurn) waitFor(page().call<emscripten::val>("nextTurn"));
}

Mutex& stateOf(pthread_mutex_t* mutex) { return *reinterpret_cast<Mutex*>(mutex); }

bool tryToLock(Mutex& mutex) {
  if (mutex.depth > 0 && mutex.owner != runningThread) return false;
  mutex.owner = runningThread;
  ++mutex.depth;
  return true;
}

void lock(Mutex& mutex) {
  while (!tryToLock(mutex)) {
    mutex.isWanted = true;
    waitForNews(INFINITY);
  }
}

void unlock(Mutex& mutex) {
  if (--mutex.depth == 0 && std::exchange(mutex.isWanted, false)) spreadNews();
}

// POSIX lets a wait for a condition end early, so any news may end it.
void waitUnlocked(Mutex& mutex, double seconds) {
  unlock(mutex);
  waitForNews(seconds);
  lock(mutex);
}

}  // namespace

emscripten::val waitFor(const emscripten::val& promise) {
  Thread* const self = runningThread;
  const ExceptionState exceptions = *__cxa_get_globals();
  const std::uintptr_t stackPointer = emscripten_stack_get_current();
  emscripten::EM_VAL value = emscripten::internal::_emval_await(promise.as_handle());
  _emscripten_stack_restore(stackPointer);
  beginTurn(self, exceptions);
  return emscripten::val::take_ownership(value);
}

void waitForNews(double seconds) { waitFor(page().call<emscripten::val>("news", seconds)); }
void spreadNews() { page().call<void>("spreadNews"); }

extern "C" {

// The page calls this, once it has set the stack pointer.
EMSCRIPTEN_KEEPALIVE void fragstep_run_thread(Thread* thread) {
  beginTurn(thread, {});
  thread->body(thread->argument);
  thread->hasEnded = true;
  spareStacks.push_back(std::move(thread->stack));
  if (thread->isDetached) delete thread;
  spreadNews();
}

int __wrap_pthread_create(pthread_t* id, const pthread_attr_t* /*attributes*/, void* (*body)(void*), void* argument) {
  offerTurn = endTurnIfDue;
  if (spareStacks.empty()) spareStacks.emplace_back(new Stack);
  auto* const thread = new Thread{body, argument, std::move(spareStacks.back())};
  spareStacks.pop_back();
  *id = reinterpret_cast<pthread_t>(thread);
  page().call<void>("startThread", std::bit_cast<std::uintptr_t>(thread),
                    std::bit_cast<std::uintptr_t>(thread->stack.get() + 1));
  return 0;
}

int __wrap_pthread_join(pthread_t id, void** /*result*/) {
  const std::unique_ptr<Thread> thread(reinterpret_cast<Thread*>(id));
  while (!thread->hasEnded) waitForNews(INFINITY);
  return 0;
}

int __wrap_pthread_mutex_init(pthread_mutex_t* mutex, const pthread_mutexattr_t* /*attributes*/) {
  stateOf(mutex) = {};
  return 0;
}

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  lock(stateOf(mutex));
  return 0;
}

int __wrap_pthread_mutex_trylock(pthread_mutex_t* mutex) { return tryToLock(stateOf(mutex)) ? 0 : EBUSY; }

int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
  unlock(stateOf(mutex));
  return 0;
}

int __wrap_pthread_cond_wait(pthread_cond_t* /*condition*/, pthread_mutex_t* mutex) {
  waitUnlocked(stateOf(mutex), INFINITY);
  return 0;
}

int __wrap_pthread_cond_timedwait(pthread_cond_t* /*condition*/, pthread_mutex_t* mutex, const timespec* deadline) {
  const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
  const double left =
      static_cast<double>(deadline->tv_sec) + static_cast<double>(deadline->tv_nsec) / 1e9 - now.count();
  if (left <= 0) return ETIMEDOUT;
  waitUnlocked(stateOf(mutex), left);
  return 0;
}

int __wrap_pthread_cond_signal(pthread_cond_t* /*condition*/) {
  spreadNews();
  return 0;
}

int __wrap_pthread_cond_broadcast(pthread_cond_t* condition) { return __wrap_pthread_cond_signal(condition); }

// libc++ detaches the thread of a std::async.
int __wrap_pthread_detach(pthread_t id) {
  reinterpret_cast<Thread*>(id)->isDetached = true;
  return 0;
}

}  // extern "C"

}  // namespace fragstep
