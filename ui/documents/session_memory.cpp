#include "ui/documents/session_memory.h"

#include <algorithm>
#include <exception>
#include <nlohmann/json.hpp>

#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/debugger/line_map.h"
#include "ui/documents/document_sources.h"
#include "ui/documents/stored_path.h"

namespace fragstep {
namespace {

// A file's name follows the path by which the shader was opened, and so may differ in the next run.
std::string lastingName(const Scene& scene, const std::string& name) {
  return scene.code.passes.empty() || isInlineSource(scene.code, name) || !isRegularFile(name) ? name
                                                                                               : lastingPath(name);
}

DebuggerState withLastingNames(const Scene& scene, DebuggerState state) {
  for (SavedBreakpoint& breakpoint : state.breakpoints) breakpoint.file = lastingName(scene, breakpoint.file);
  return state;
}

std::string sceneStampOf(const Scene& file) {
  if (file.path.empty()) return "";
  SceneSettings moment = settingsOf(file);
  std::erase_if(moment, [](const auto& setting) { return isEdit(setting.first); });
  return stableHashOf(compactJson(debuggerStateToJson(withLastingNames(file, file.debugger))) +
                      compactJson(settingsToJson(moment)));
}

template <class Item>
void appendMissing(const std::vector<Item>& items, std::vector<Item>& list) {
  for (const Item& item : items) {
    if (std::ranges::find(list, item) == list.end()) list.push_back(item);
  }
}

}  // namespace

std::optional<RememberedSession> SessionMemory::recall(const OpenedShader& shader, const Scene& file, bool afresh) {
  const std::string pointer = file.code.passes.empty() ? "" : file.code.passes.back().source.pointer;
  const std::string key = shader.location + '\n' + std::string(accountShaderOf(pointer)) + shader.text.value_or("");
  path_ = folder_.empty() ? "" : appendPath(folder_, stableHashOf(key) + ".json");
  opened_ = shader.location;
  waiting_.clear();
  problem_.clear();
  // A file that is opened and left alone gets no session.
  noted_ = kept_ = RememberedSession{opened_, sceneStampOf(file), withLastingNames(file, file.debugger)};
  if (afresh) kept_.reset();
  if (afresh || !isRegularFile(path_)) return std::nullopt;
  RememberedSession session;
  try {
    session = readRememberedSession(path_);
  } catch (const InputError& error) {
    if (dynamic_cast<const NewerSession*>(&error) != nullptr) path_.clear();
    problem_ = error.what();
    return std::nullopt;
  }
  if (session.opened != opened_) return std::nullopt;
  const RememberedSession own = *std::exchange(kept_, session);
  noted_ = kept_;

  // Someone has changed the scene file's own pixel, moment, breakpoints or watches since. The file then comes first.
  const bool fileComesFirst = session.sceneStamp != own.sceneStamp;
  std::vector<std::string> watches = fileComesFirst ? own.debugger.watches : std::vector<std::string>();
  if (fileComesFirst) {
    session.settings.clear();
    if (own.debugger.pixel) session.debugger.pixel = own.debugger.pixel;
    appendMissing(session.debugger.watches, watches);
  } else {
    watches = session.debugger.watches;
    debugger_.breakpoints().replace({});
  }
  debugger_.watches().replace(std::move(watches));
  waiting_ = session.debugger.breakpoints;
  waitingTexts_ = session.texts;
  return session;
}

void SessionMemory::placeBreakpoints() {
  std::vector<Breakpoint> all = debugger_.breakpoints().all();
  const std::size_t before = all.size();
  for (const SourceFile& file : debugger_.program().files()) {
    const std::string name = lastingName(debugger_.scene(), file.name);
    if (std::ranges::find(waiting_, name, &SavedBreakpoint::file) == waiting_.end()) continue;
    const std::string* now = debugger_.breakpoints().textOf(file.name);
    const auto then = waitingTexts_.find(name);
    std::optional<LineMap> lines;
    if (now != nullptr && then != waitingTexts_.end()) lines.emplace(then->second, *now);
    for (const SavedBreakpoint& saved : waiting_) {
      if (saved.file != name) continue;
      const int line = lines ? lines->map(saved.line) : saved.line;
      const auto isThere = [&](const Breakpoint& other) { return other.file == file.name && other.line == line; };
      if (std::none_of(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(before), isThere)) {
        all.push_back({file.name, line, saved.condition, saved.hitCount, saved.logMessage, saved.enabled});
      }
    }
    std::erase_if(waiting_, [&](const SavedBreakpoint& saved) { return saved.file == name; });
  }
  if (all.size() != before) debugger_.breakpoints().replace(std::move(all));
}

void SessionMemory::note(const Scene& file, const SceneSettings& settings) {
  if (path_.empty()) return;
  RememberedSession session{opened_, sceneStampOf(file), debugger_.stateToSave(), {}, settings};
  for (SavedBreakpoint& breakpoint : session.debugger.breakpoints) {
    const std::string* text = debugger_.breakpoints().textOf(breakpoint.file);
    breakpoint.file = lastingName(debugger_.scene(), breakpoint.file);
    if (text != nullptr) session.texts.try_emplace(breakpoint.file, *text);
  }
  // An error, or another #define, may keep a file out of this run's compile. Its breakpoints are kept for a later run.
  for (const SavedBreakpoint& breakpoint : waiting_) {
    session.debugger.breakpoints.push_back(breakpoint);
    if (const auto text = waitingTexts_.find(breakpoint.file); text != waitingTexts_.end()) session.texts.insert(*text);
  }
  noted_ = std::move(session);
}

void SessionMemory::keep() {
  if (isKept() || path_.empty()) return;
  kept_ = noted_;
  try {
    writeRememberedSession(path_, noted_.value());
    problem_.clear();
  } catch (const std::exception& error) {
    problem_ = error.what();
  }
}

}  // namespace fragstep
