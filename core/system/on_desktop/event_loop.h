#pragma once

#include <uv.h>

#include <deque>
#include <string>

// For use inside core/system.
namespace fragstep {

// A libuv error code in the system's own words.
std::string causeOf(int uvError);

// Calls one of the uv_fs_ functions and waits for it. Negative results are error codes.
template <class Function, class... Arguments>
int callFileSystem(Function function, Arguments... arguments) {
  uv_fs_t request;
  const int result = function(nullptr, &request, arguments..., nullptr);
  uv_fs_req_cleanup(&request);
  return result;
}

// Follows symbolic links. Gives 0 or an error code.
int statFile(const std::string& path, uv_stat_t& status);

// A libuv loop that owns its handles, and closes them when it is destroyed.
class EventLoop {
 public:
  EventLoop();  // Throws InputError.
  ~EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;

  // Makes a handle with a function such as uv_timer_init, which also gets `arguments`.
  template <class Handle, class... Parameters, class... Arguments>
  Handle* add(int (*initialise)(uv_loop_t*, Handle*, Parameters...), Arguments... arguments) {
    auto* handle = allocate<Handle>();
    check(initialise(&loop_, handle, arguments...));
    return handle;
  }
  template <class Handle>
  Handle* allocate() {
    return reinterpret_cast<Handle*>(&handles_.emplace_back());
  }

  uv_loop_t* get() { return &loop_; }

  // Fits any callback, and makes the uv_run in progress return.
  static constexpr auto kStop = [](auto* handle, auto...) { uv_stop(handle->loop); };

 private:
  static void check(int uvResult);

  uv_loop_t loop_{};
  std::deque<uv_any_handle> handles_;
};

}  // namespace fragstep
