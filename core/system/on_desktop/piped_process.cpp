#include "core/system/piped_process.h"

#include <array>
#include <utility>

#include "core/support/error.h"
#include "core/support/typed_text.h"
#include "core/system/interrupts.h"
#include "core/system/on_desktop/child_process.h"
#include "core/system/on_desktop/event_loop.h"

namespace fragstep {
namespace {

constexpr std::size_t kKeptErrorBytes = 4096;
constexpr std::string_view kTemporaryVariable = kOnWindows ? "TMP" : "TMPDIR";

struct PendingWrite {
  uv_write_t request{};
  std::string bytes;
};

uv_stream_t* streamOf(uv_pipe_t* pipe) { return reinterpret_cast<uv_stream_t*>(pipe); }

uv_stdio_container_t endOf(uv_pipe_t* pipe, uv_stdio_flags forTheChild) {
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): libuv's flags are combined.
  return {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | forTheChild), {.stream = streamOf(pipe)}};
}

std::vector<std::string> environmentWith(const std::string& temporaryFolder) {
  uv_env_item_t* items = nullptr;
  int count = 0;
  if (temporaryFolder.empty() || uv_os_environ(&items, &count) != 0) return {};
  std::vector<std::string> environment{fmt::format("{}={}", kTemporaryVariable, temporaryFolder)};
  for (const uv_env_item_t& item : std::span(items, static_cast<std::size_t>(count))) {
    if (item.name != kTemporaryVariable) environment.push_back(fmt::format("{}={}", item.name, item.value));
  }
  uv_os_free_environ(items, count);
  return environment;
}

}  // namespace

struct PipedProcess::State {
  static State& of(const uv_loop_t* owner) { return *static_cast<State*>(owner->data); }

  static void lendBuffer(uv_handle_t* pipe, std::size_t /*wanted*/, uv_buf_t* lent) {
    *lent = uv_buf_init(of(pipe->loop).buffer.data(), sizeof buffer);
  }

  static void keep(uv_stream_t* pipe, ssize_t count, const uv_buf_t* bytes) {
    State& state = of(pipe->loop);
    if (count < 0 && pipe == streamOf(state.ofErrors)) state.errorsEnded = true;
    if (count <= 0) return;
    const bool isAnswer = pipe == streamOf(state.fromChild);
    (isAnswer ? state.received : state.errors).append(bytes->base, static_cast<std::size_t>(count));
    if (state.errors.size() > kKeptErrorBytes) state.errors.erase(0, state.errors.size() - kKeptErrorBytes);
    if (isAnswer) uv_stop(pipe->loop);
  }

  static void noteEnd(uv_process_t* ended, std::int64_t status, int signal) {
    of(ended->loop).ending = endingOf(status, signal);
    uv_stop(ended->loop);
  }

  [[maybe_unused]] ChildSignalKeeper keeper;
  std::array<char, std::size_t{256} << 10> buffer{};
  std::string received;
  std::string errors;
  bool errorsEnded = false;
  std::optional<std::string> ending;
  EventLoop loop;
  uv_pipe_t* toChild = loop.add(uv_pipe_init, 0);
  uv_pipe_t* fromChild = loop.add(uv_pipe_init, 0);
  uv_pipe_t* ofErrors = loop.add(uv_pipe_init, 0);
  uv_timer_t* deadline = loop.add(uv_timer_init);
  uv_process_t* child = loop.allocate<uv_process_t>();
  std::optional<InterruptCleanup> cleanup;
};

PipedProcess::PipedProcess(const std::vector<std::string>& arguments, const std::string& temporaryFolder)
    : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.loop.get()->data = &state;
  std::array<uv_stdio_container_t, 5> streams{{{UV_IGNORE},
                                               {UV_IGNORE},
                                               endOf(state.ofErrors, UV_WRITABLE_PIPE),
                                               endOf(state.toChild, UV_READABLE_PIPE),
                                               endOf(state.fromChild, UV_WRITABLE_PIPE)}};
  const auto delay = delayInterrupts();
  if (const int failure = spawnInOwnGroup(state.loop.get(), state.child, arguments, nullptr, streams, State::noteEnd,
                                          environmentWith(temporaryFolder)))
    throw InputError(arguments[0], "cannot be started: " + causeOf(failure));
  state.cleanup.emplace([process = state.child->pid] { killWithChildren(process); });
  for (uv_pipe_t* pipe : {state.fromChild, state.ofErrors})
    uv_read_start(streamOf(pipe), State::lendBuffer, State::keep);
}

PipedProcess::~PipedProcess() {
  // Once the program itself has been waited for, only its group is still ours.
  state_->ending ? static_cast<void>(uv_kill(-state_->child->pid, SIGKILL)) : killWithChildren(state_->child->pid);
  while (!state_->ending) uv_run(state_->loop.get(), UV_RUN_DEFAULT);
}

void PipedProcess::send(std::string bytes) {
  auto write = std::make_unique<PendingWrite>(PendingWrite{.bytes = std::move(bytes)});
  const uv_buf_t buffer = uv_buf_init(write->bytes.data(), static_cast<unsigned>(write->bytes.size()));
  const auto release = [](uv_write_t* request, int /*status*/) { delete static_cast<PendingWrite*>(request->data); };
  uv_write_t* request = &write->request;
  if (uv_write(request, streamOf(state_->toChild), &buffer, 1, release) == 0) request->data = write.release();
}

std::string PipedProcess::receive(std::chrono::milliseconds limit) {
  uv_update_time(state_->loop.get());
  uv_timer_start(state_->deadline, EventLoop::kStop, static_cast<std::uint64_t>(limit.count()), 0);
  uv_run(state_->loop.get(), state_->ending ? UV_RUN_NOWAIT : UV_RUN_DEFAULT);
  uv_timer_stop(state_->deadline);
  return std::exchange(state_->received, {});
}

void PipedProcess::askToEnd() { uv_kill(kOnWindows ? state_->child->pid : -state_->child->pid, SIGTERM); }

bool PipedProcess::waitForChildren(std::chrono::milliseconds limit) {
  uv_sleep(static_cast<unsigned>(limit.count()));
  receive({});
  // Each of them holds the pipe of errors open.
  return !state_->errorsEnded;
}

const std::optional<std::string>& PipedProcess::ending() const { return state_->ending; }

std::string PipedProcess::lastWords() const {
  const std::string_view said = trimmed(state_->errors);
  return said.empty() ? "" : fmt::format("; it said: {:.300}", said.substr(said.rfind('\n') + 1));
}

}  // namespace fragstep
