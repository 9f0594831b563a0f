#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "interpreter/debugger/background/tasks.h"
#include "interpreter/debugger/session/session.h"

namespace fragstep {

// Asks questions of a session, and moves it, without holding up its thread. The work runs on a copy of the session that
// stands at the same place and has the same breakpoints.
class SessionTasks {
 public:
  using Move = std::function<void(DebugSession&)>;

  explicit SessionTasks(BackgroundTasks& tasks) : tasks_(tasks) {}

  void setSession(DebugSession* session);  // May be null.
  void setBreakpoints(std::vector<Breakpoint> breakpoints);

  // Calls question(copy). Questions on one `topic` run in turn on the same copy, and so share its caches.
  template <class Question, class Value = std::invoke_result_t<Question, DebugSession&>>
  Task<Value> ask(const std::string& topic, Question question) {
    return tasks_.start([visit = visitOf(topic), question = std::move(question)](const std::stop_token& stop) {
      std::optional<Value> answer;
      visit({stop}, [&](DebugSession& copy) { answer.emplace(question(copy)); });
      return std::move(*answer);
    });
  }

  // Takes the session to where `move` takes the copy, or calls `stayed` if `move` finds nowhere to go. Any other move
  // of the session ends the search.
  void travel(Move move, std::function<void()> stayed = {});
  bool travelling() const { return journey_.has_value(); }
  float progress() const { return journey_ ? journey_->share->load() : 0; }  // 0 for a search that reports none.
  void cancelTravel();
  std::uint64_t cancellations() const { return cancellations_; }
  void poll();

 private:
  struct Copy {
    std::mutex mutex;
    DebugSession session;

    explicit Copy(const DebugSession& original) : session(original.cursor(), original.sharedRun()) {}
  };
  struct Journey {
    Move move;
    std::function<void()> stayed;
    std::uint64_t from = 0;  // The cursor's moves().
    std::shared_ptr<std::atomic<float>> share;
    Task<std::optional<CursorPlace>> task;
  };
  using Copies = std::map<std::string, std::shared_ptr<Copy>>;
  using Visit = std::function<void(SearchControl, const Move&)>;

  Visit visitOf(const std::string& topic);
  void dropCopies();

  BackgroundTasks& tasks_;
  DebugSession* session_ = nullptr;
  std::vector<Breakpoint> breakpoints_;
  Copies copies_;
  std::optional<Journey> journey_;
  std::uint64_t cancellations_ = 0;
};

}  // namespace fragstep
