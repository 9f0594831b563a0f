#include "ui/model/settings.h"

#include <string>

#include "core/source/json.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {
namespace {

TEST_CASE("version 1 settings open, and survive being saved", "[settings]") {
  const Settings expected{.lightTheme = true,
                          .textZoom = 1.25F,
                          .windowWidth = 1600,
                          .windowHeight = 900,
                          .maximised = true,
                          .panes = {{"picture", 0.5F}},
                          .tabs = {{"bottom", "Lanes"}},
                          .keys = {{"step_over", "F6"}},
                          .recentFiles = {"/home/me/b.frag", "/home/me/a.frag"},
                          .mutedFindings = {"uninitialized"},
                          .openedTabs = {"Lanes"}};
  const ScratchFolder folder;
  std::string problem;
  CHECK(loadSettings(FRAGSTEP_SOURCE_DIR "/tests/formats/settings-v1.json", &problem) == expected);
  CHECK(loadSettings(folder.path("new/settings.json"), &problem) == Settings{});
  saveSettings(folder.path("new/settings.json"), expected);
  CHECK(loadSettings(folder.path("new/settings.json"), &problem) == expected);
  CHECK(problem.empty());
}

TEST_CASE("version 2 settings open with their layout, and survive being saved", "[settings]") {
  const Settings expected{.textZoom = 1.5F,
                          .windowWidth = 1920,
                          .windowHeight = 1080,
                          .panes = {{"source", 0.5F}},
                          .tabs = {{"bottom", "Profile"}, {"variables", "Lanes"}},
                          .keys = {{"maximise", "F4"}},
                          .recentFiles = {"/home/me/a.frag"},
                          .areas = {{"variables", {"Lanes", "Variables"}}},
                          .openedTabs = {"Lanes"},
                          .closedTabs = {"Watches"}};
  const ScratchFolder folder;
  std::string problem;
  CHECK(loadSettings(FRAGSTEP_SOURCE_DIR "/tests/formats/settings-v2.json", &problem) == expected);
  saveSettings(folder.path("settings.json"), expected);
  CHECK(loadSettings(folder.path("settings.json"), &problem) == expected);
  CHECK(problem.empty());
}

TEST_CASE("a bad setting takes its default, and unknown keys are kept", "[settings]") {
  const ScratchFolder folder;
  const std::string path = folder.write(
      "s.json", R"({"theme": "light", "text_zoom": 900, "window_width": -1e99, "panes": {"a": [], "b": 2}, "x": [7]})");
  std::string problem;
  const Settings settings = loadSettings(path, &problem);
  CHECK(settings == Settings{.lightTheme = true, .textZoom = Settings::kLargestZoom, .panes = {{"b", 2.0F}}});
  CHECK_THAT(problem, ContainsSubstring("'window_width' 'panes'"));
  saveSettings(path, settings);
  CHECK_THAT(compactJson(parseJson(folder.read("s.json"), "s.json")), ContainsSubstring(R"("x":[7])"));
}

TEST_CASE("a damaged settings file is moved aside", "[settings]") {
  const ScratchFolder folder;
  const std::string damaged = GENERATE(as<std::string>{}, "", "[1]", R"({"theme": )", std::string(9000, '['));
  const std::string path = folder.write("s.json", damaged);
  std::string problem;
  CHECK(loadSettings(path, &problem) == Settings{});
  CHECK_THAT(problem, ContainsSubstring("s.json"));
  saveSettings(path, {.lightTheme = true});
  CHECK(loadSettings(path).lightTheme);
  CHECK(folder.read("s.json.damaged") == damaged);
}

TEST_CASE("newer settings are neither used nor changed", "[settings]") {
  const ScratchFolder folder;
  const std::string newer = R"({"version": 3, "theme": "light"})";
  const std::string path = folder.write("s.json", newer);
  CHECK(loadSettings(path) == Settings{});
  CHECK_THROWS_WITH(saveSettings(path, {}), ContainsSubstring("version 3"));
  CHECK(folder.read("s.json") == newer);
}

TEST_CASE("recent files are few, each once, the latest first", "[settings]") {
  Settings settings;
  for (int index = 0; index < 20; ++index) settings.noteRecentFile(std::string("/") += std::to_string(index));
  settings.noteRecentFile("/x/../18");
  CHECK(settings.recentFiles.size() == Settings::kRecentFiles);
  CHECK(settings.recentFiles[0] == "/18");
  CHECK(settings.recentFiles[2] == "/17");
}

}  // namespace
}  // namespace fragstep
