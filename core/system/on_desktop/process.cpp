#include "core/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>
#include <system_error>

#include "core/support/error.h"
#include "core/system/conventions.h"
#include "core/system/environment.h"
#include "core/system/native_path.h"
#include "core/system/on_desktop/child_process.h"
#include "core/system/on_desktop/event_loop.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"

namespace fragstep {
namespace {

constexpr std::size_t kKeptOutputBytes = std::size_t{1} << 20;

// The data of the loop that waits for a child.
struct ChildRun {
  ProcessResult result;
  std::array<char, std::size_t{64} << 10> buffer;

  static ChildRun& of(const uv_loop_t* loop) { return *static_cast<ChildRun*>(loop->data); }

  static void lendBuffer(uv_handle_t* pipe, std::size_t /*wanted*/, uv_buf_t* lent) {
    *lent = uv_buf_init(of(pipe->loop).buffer.data(), sizeof buffer);
  }

  static void keepOutput(uv_stream_t* pipe, ssize_t count, const uv_buf_t* bytes) {
    std::string& output = of(pipe->loop).result.output;
    if (count > 0 && output.size() < kKeptOutputBytes) output.append(bytes->base, static_cast<std::size_t>(count));
  }

  static void noteEnd(uv_process_t* child, std::int64_t status, int signal) {
    ProcessResult& result = of(child->loop).result;
    uv_stop(child->loop);
    if (!result.ending.empty()) return;  // Killed at the time limit.
    result.succeeded = signal == 0 && status == 0;
    result.crashed = signal != 0;
    result.ending = endingOf(status, signal);
  }
};

// Starts the child with standard output and error going to `output`.
int spawnChild(EventLoop& loop, uv_process_t* child, const std::vector<std::string>& arguments,
               const std::string& folder, uv_pipe_t* output) {
  std::array<uv_file, 2> ends{};
  if (const int failure = uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0)) return failure;
  uv_pipe_open(output, ends[0]);
  std::array<uv_stdio_container_t, 3> streams{
      {{UV_IGNORE}, {UV_INHERIT_FD, {.fd = ends[1]}}, {UV_INHERIT_FD, {.fd = ends[1]}}}};
  const int failure = spawnInOwnGroup(loop.get(), child, arguments, folder.c_str(), streams, ChildRun::noteEnd);
  callFileSystem(uv_fs_close, ends[1]);
  return failure;
}

// A child that is being killed may still add a file, which makes an attempt fail.
void removeTree(const std::string& folder) {
  std::error_code error;
  for (int attempt = 0; attempt < 3; ++attempt) {
    std::filesystem::remove_all(toNative(folder), error);
    if (!error) return;
  }
}

}  // namespace

std::optional<std::string> findProgram(const std::string& program) {
  const auto runnable = [](const std::string& path) {
    return isRegularFile(path) && callFileSystem(uv_fs_access, path.c_str(), X_OK) == 0;
  };
  const std::string file = kOnWindows && extensionOf(program).empty() ? program + ".exe" : program;
  if (!folderOf(file).empty()) return runnable(file) ? std::optional(absolutePath(file)) : std::nullopt;
  std::vector<std::string> folders;
  std::istringstream listed(environmentVariable("PATH"));
  for (std::string folder; std::getline(listed, folder, kOnWindows ? ';' : ':');) folders.push_back(folder);
  std::ranges::copy(usualProgramFolders(), std::back_inserter(folders));
  for (const std::string& folder : folders) {
    // A relative entry would run a program that came with the shader.
    if (isAbsolutePath(folder) && runnable(appendPath(folder, file))) return appendPath(folder, file);
  }
  return std::nullopt;
}

ProcessResult runProcess(const std::vector<std::string>& arguments, const std::string& folder,
                         std::chrono::milliseconds limit) {
  [[maybe_unused]] const ChildSignalKeeper keeper;
  ChildRun run;
  EventLoop loop;
  loop.get()->data = &run;
  uv_pipe_t* output = loop.add(uv_pipe_init, 0);
  uv_timer_t* deadline = loop.add(uv_timer_init);
  auto* child = loop.allocate<uv_process_t>();
  auto delay = delayInterrupts();
  if (const int failure = spawnChild(loop, child, arguments, folder, output)) {
    throw InputError(arguments[0], "cannot be started: " + causeOf(failure));
  }
  const InterruptCleanup cleanup([process = child->pid] { killWithChildren(process); });
  delay.unlock();
  uv_read_start(reinterpret_cast<uv_stream_t*>(output), ChildRun::lendBuffer, ChildRun::keepOutput);
  uv_timer_start(deadline, EventLoop::kStop, static_cast<std::uint64_t>(limit.count()), 0);
  uv_run(loop.get(), UV_RUN_DEFAULT);
  if (run.result.ending.empty()) {
    run.result.ending =
        fmt::format("was stopped at the limit of {} seconds", std::chrono::duration<double>(limit).count());
    killWithChildren(child->pid);
    uv_run(loop.get(), UV_RUN_DEFAULT);
  }
  uv_run(loop.get(), UV_RUN_NOWAIT);  // Takes the output that is still in the pipe.
  return run.result;
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  std::filesystem::path parent = std::filesystem::temp_directory_path(error);
  if (!error) parent = std::filesystem::canonical(parent, error);
  if (error) throw InputError("", "cannot make a temporary folder: " + error.message());
  const auto delay = delayInterrupts();
  uv_fs_t request;
  const int failure = uv_fs_mkdtemp(nullptr, &request, fromNative(parent / "fragstep-XXXXXX").c_str(), nullptr);
  if (failure == 0) path_ = request.path;
  uv_fs_req_cleanup(&request);
  if (failure != 0) throw InputError("", "cannot make a temporary folder: " + causeOf(failure));
  cleanup_.emplace([path = path_] { removeTree(path); });
}

TemporaryFolder::~TemporaryFolder() { removeTree(path_); }

}  // namespace fragstep
