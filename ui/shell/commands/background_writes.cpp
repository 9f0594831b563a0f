#include "ui/shell/commands/background_writes.h"

#include <exception>
#include <utility>

#include "ui/model/remedies.h"

namespace fragstep {

bool BackgroundWrites::start(std::string path, std::function<void()> write, std::chrono::milliseconds patience) {
  std::future<void> done = std::async(std::launch::async, std::move(write));
  if (done.wait_for(patience) == std::future_status::ready) {
    done.get();
    return true;
  }
  writes_.push_back({std::move(path), std::move(done)});
  return false;
}

std::vector<BackgroundWrites::Outcome> BackgroundWrites::takeFinished() {
  std::vector<Outcome> outcomes;
  for (Write& write : writes_) {
    if (write.done.wait_for(std::chrono::seconds(0)) != std::future_status::ready) continue;
    outcomes.push_back({write.path, ""});
    try {
      write.done.get();
    } catch (const std::exception& failure) {
      outcomes.back().error = problemLine(problemOf(failure), windowRemedy);
    }
  }
  std::erase_if(writes_, [](const Write& write) { return !write.done.valid(); });
  return outcomes;
}

}  // namespace fragstep
