#include "core/system/file_watcher.h"

#include <chrono>
#include <filesystem>
#include <semaphore>

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

TEST_CASE("the watcher reports each way of saving a file, and no other file", "[system]") {
  const ScratchFolder folder;
  std::string watched = folder.write("real/a.frag", "1");
  if (GENERATE(false, true) && !kOnWindows) {
    watched = folder.path("link.frag");
    std::filesystem::create_symlink("real/a.frag", watched);
  }
  std::counting_semaphore<> woken(0);
  FileWatcher watcher([&] { woken.release(); });
  watcher.watch({watched, folder.write("real/quiet.frag", "1")});
  const auto reported = [&] {
    return woken.try_acquire_for(std::chrono::seconds(30)) && watcher.takeChanged() == std::set{watched};
  };

  folder.write("real/a.frag", "22");
  CHECK(reported());
  for (const char* text : {"33", "44"}) {
    std::filesystem::rename(folder.write("real/new.tmp", text), folder.path("real/a.frag"));
    CHECK(reported());
  }
  std::filesystem::remove(folder.path("real/a.frag"));
  CHECK(reported());
  folder.write("real/a.frag", "5");
  CHECK(reported());
}

}  // namespace
}  // namespace fragstep
