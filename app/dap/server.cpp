#include "app/dap/server.h"

#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "app/cli/command.h"
#include "app/dap/adapter.h"
#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep::dap {
namespace {

// How long one request may go on once the client has left.
constexpr std::chrono::seconds kPatience{3};
constexpr std::size_t kRequestOverhead = 1024;

// Requests on their way from the thread that reads to the one that answers.
class Inbox {
 public:
  void put(Request request) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return bytes_ < limits::kProtocolMessageBytes; });
    bytes_ += request.bytes() + kRequestOverhead;
    waiting_.push_back(std::move(request));
    changed_.notify_all();
  }

  std::optional<Request> take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
    changed_.notify_all();
    drained_ = waiting_.empty();
    if (drained_) return std::nullopt;
    Request request = std::move(waiting_.front());
    waiting_.pop_front();
    bytes_ -= request.bytes() + kRequestOverhead;
    return request;
  }

  // Waits until all requests are answered; false if a request takes too long.
  bool close() {
    std::unique_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
    while (!drained_) {
      const std::size_t left = waiting_.size();
      if (!changed_.wait_for(lock, kPatience, [&] { return drained_ || waiting_.size() != left; })) return false;
    }
    return true;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Request> waiting_;
  std::size_t bytes_ = 0;
  bool closed_ = false;
  bool drained_ = false;
};

// Gives the disconnect request, if the input ends with such a request.
std::optional<Request> readRequests(Connection& connection, Inbox& inbox, Adapter& adapter) {
  while (std::optional<std::string> text = connection.read()) {
    Request request(std::move(*text), connection);
    if (request.id().command == "disconnect" && request.problem().empty()) return request;
    if (request.id().command == "pause" && request.problem().empty()) adapter.expectPause();
    inbox.put(std::move(request));
  }
  return std::nullopt;
}

}  // namespace

// Reading goes on while a request is answered, so that a client can always pause or leave.
void serve() {
  Connection connection;
  Adapter adapter(connection);
  Inbox inbox;
  const std::jthread answering([&] {
    while (std::optional<Request> request = inbox.take()) adapter.answer(*request);
  });

  std::optional<Request> farewell;
  std::optional<std::string> failure;
  try {
    farewell = readRequests(connection, inbox, adapter);
  } catch (const std::exception& error) {
    failure = error.what();
  }
  const bool finished = inbox.close();
  if (failure) connection.refuse({}, *failure);
  if (farewell) farewell->reply();
  // Not all work can be cancelled, and none of it writes a file.
  if (!finished) std::_Exit(static_cast<int>(failure ? ExitStatus::BadInput : ExitStatus::Done));
  if (failure) throw InputError("", *failure);
}

}  // namespace fragstep::dap
