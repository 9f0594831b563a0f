#include "ui/model/remedies.h"

#include <filesystem>
#include <fstream>
#include <regex>
#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace fragstep {
namespace {

TEST_CASE("the window's remedies name panels, and no option or key of a file", "[remedies]") {
  int naming = 0;
  // A kind past the last has no remedy.
  for (int kind = 0; kind < 64; ++kind) {
    const std::string remedy = windowRemedy({.kind = static_cast<ProblemKind>(kind), .parts = {"name", "pass"}});
    CAPTURE(remedy);
    CHECK_FALSE(std::regex_search(remedy, std::regex(R"( -|")")));
    naming += remedy.ends_with(" panel") ? 1 : 0;
  }
  CHECK(naming >= 8);
}

TEST_CASE("no text that can reach the window names an option", "[remedies]") {
  const std::filesystem::path root(FRAGSTEP_SOURCE_DIR);
  // These write the command lines of outside programs.
  const std::regex exempt("/core/frontends/spirv/compilers/|/interpreter/recorder/(web/browser|native/apitrace)");
  // After an odd number of quotes.
  const std::regex option(R"(^([^"]*"[^"]*")*[^"]*"[^"]*[ ('](--[a-z]{3}|-[IDo][ "]))");
  std::vector<std::string> found;
  int files = 0;
  for (const char* folder : {"core", "interpreter", "ui"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
      if (entry.path().extension() != ".cpp" || std::regex_search(entry.path().generic_string(), exempt)) continue;
      ++files;
      std::ifstream file(entry.path());
      for (std::string line; std::getline(file, line);) {
        const bool mayMatch = line.find('"') != std::string::npos &&
                              (line.find("--") != std::string::npos || line.find(" -") != std::string::npos);
        if (mayMatch && std::regex_search(line, option)) found.push_back(entry.path().string() + ": " + line);
      }
    }
  }
  CHECK(files > 100);
  CAPTURE(found);
  CHECK(found.empty());
  CHECK(std::regex_search(R"(return "; name it with --entry";)", option));
}

}  // namespace
}  // namespace fragstep
