#include "core/system/interrupts.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <string>
#include <system_error>
#include <vector>

#include "core/system/folders.h"
#include "core/system/write_file.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {

TEST_CASE("an interrupted write leaves only the old file, and ends by the same signal", "[interrupts]") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const ScratchFolder folder;
  const std::string path = folder.write("out", "old");
  const pid_t writer = ::fork();
  REQUIRE(writer >= 0);
  if (writer == 0) {
    // A signal that is ignored, as under nohup, must stay ignored.
    const int ignored = signal == SIGHUP ? SIGINT : SIGHUP;
    std::signal(ignored, SIG_IGN);
    std::signal(signal, SIG_DFL);
    cleanUpOnInterrupts();
    AtomicFile file(path);
    file.write(std::string(1 << 20, 'x'));
    std::raise(ignored);
    std::raise(signal);
    ::sleep(60);
    ::_exit(0);
  }
  int status = 0;
  REQUIRE(::waitpid(writer, &status, 0) == writer);
  REQUIRE(WIFSIGNALED(status));
  CHECK(WTERMSIG(status) == signal);
  std::error_code error;
  CHECK(listFolder(folder.root(), error) == std::vector<std::string>{"out"});
  CHECK(folder.read("out") == "old");
}

}  // namespace fragstep
