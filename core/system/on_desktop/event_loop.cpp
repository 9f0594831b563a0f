#include "core/system/on_desktop/event_loop.h"

#include <system_error>

#include "core/support/error.h"

namespace fragstep {

std::string causeOf(int uvError) {
  // Except on Windows, libuv's codes are negated errno values.
  constexpr bool kErrnoCodes = UV_ENOENT == -static_cast<int>(std::errc::no_such_file_or_directory);
  return kErrnoCodes ? std::generic_category().message(-uvError) : uv_strerror(uvError);
}

int statFile(const std::string& path, uv_stat_t& status) {
  uv_fs_t request;
  const int result = uv_fs_stat(nullptr, &request, path.c_str(), nullptr);
  if (result == 0) status = request.statbuf;
  uv_fs_req_cleanup(&request);
  return result;
}

EventLoop::EventLoop() { check(uv_loop_init(&loop_)); }

EventLoop::~EventLoop() {
  uv_walk(
      &loop_,
      [](uv_handle_t* handle, void*) {
        if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
      },
      nullptr);
  while (uv_run(&loop_, UV_RUN_DEFAULT) != 0) {
  }
  uv_loop_close(&loop_);
}

void EventLoop::check(int uvResult) {
  if (uvResult < 0) throw InputError("", "cannot wait for files or programs: " + causeOf(uvResult));
}

}  // namespace fragstep
