#include "interpreter/engine/machine/executor.h"

#include <atomic>
#include <latch>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("an executor runs tasks side by side, on threads that last", "[machine]") {
  int started = 0;
  Executor executor([&](std::function<void()> body) {
    ++started;
    return std::thread(std::move(body));
  });
  for (int round = 0; round < 20; ++round) {
    std::latch together(4);
    std::vector<int> runs(4);
    executor.run(4, [&](int index) {
      together.arrive_and_wait();
      ++runs[static_cast<std::size_t>(index)];
    });
    CHECK(runs == std::vector{1, 1, 1, 1});
  }
  CHECK(started == 3);
}

TEST_CASE("the caller runs every task where no thread can start", "[machine]") {
  Executor executor([](const std::function<void()>&) -> std::thread {
    throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
  });
  std::vector<int> order;
  executor.run(3, [&](int index) { order.push_back(index); });
  CHECK(order == std::vector{0, 1, 2});
}

TEST_CASE("an executor serves several callers at once, and tasks that call it", "[machine]") {
  Executor executor;
  std::atomic<int> runs = 0;
  std::latch bothCallers(2);
  const auto call = [&] {
    executor.run(3, [&](int outer) {
      if (outer == 0) bothCallers.arrive_and_wait();
      for (int round = 0; round < 10; ++round) executor.run(4, [&](int) { ++runs; });
    });
  };
  std::thread other(call);
  call();
  other.join();
  CHECK(runs == 2 * 3 * 10 * 4);
}

TEST_CASE("an executor throws the exception of the lowest task, and stays usable", "[machine]") {
  Executor executor;
  std::latch together(3);
  const auto failing = [&](int index) {
    together.arrive_and_wait();
    if (index > 0) throw std::runtime_error(std::to_string(index));
  };
  CHECK_THROWS_WITH(executor.run(3, failing), "1");
  std::atomic<int> runs = 0;
  executor.run(3, [&](int) { ++runs; });
  CHECK(runs == 3);
}

}  // namespace fragstep
