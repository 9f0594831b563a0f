#include "ui/documents/link.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "core/support/limits.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/load.h"
#include "ui/documents/workspace.h"

namespace fragstep {
namespace {

std::set<std::string> filesNeededBy(const Scene& scene, const Debugger& debugger) {
  std::vector<std::string> paths;
  const auto add = [&](const std::vector<std::string>& more) { paths.insert(paths.end(), more.begin(), more.end()); };
  if (debugger.program().player()) add(debugger.program().player()->dependencies());
  // After a failed compile, the player is that of the text before it.
  if (debugger.program().hasCompileErrors()) add(debugger.program().compiled()->dependencies);
  if (scene.system) add(scene.system->files);
  if (scene.capture) add({scene.capture->path});
  std::set<std::string> files;
  for (const std::string& path : paths) {
    if (isRegularFile(path)) files.insert(normalPath(absolutePath(path)));
  }
  return files;
}

// The deepest, so that the link tells as little as may be about the sender's folders.
std::string folderHoldingAll(const std::set<std::string>& files) {
  std::string folder = files.empty() ? workingFolder() : folderOf(*files.begin());
  for (const std::string& file : files) {
    while (!liesIn(file, folder) && folderOf(folder) != folder) folder = folderOf(folder);
  }
  return folder;
}

std::string titleOfLink(const Workspace& workspace) {
  std::string name = fileNameOf(workspace.shader().location);
  if (name.starts_with(kSamplePrefix)) name.erase(0, kSamplePrefix.size());
  return name.substr(0, name.find('.', 1));
}

void goToStepOf(const Link& link, Debugger& debugger) {
  const Invocation invocation = link.invocation.value();
  if (invocation.draw >= debugger.scene().code.passes.size())
    throw InputError("", "the link's step is in a draw that its scene does not have");
  const auto seek = [step = link.step](DebugSession& session) { session.cursor().seekStep(step); };
  if (invocation.isVertex() || !debugger.pixel()) return debugger.select(invocation, seek);
  // Selecting the pixel first keeps the whole picture in view, where the invocation's draw is only a part of it.
  debugger.selectPixel(*debugger.pixel(), [&debugger, invocation, seek](DebugSession& session) {
    session.cursor().invocation() == invocation ? seek(session) : debugger.select(invocation, seek);
  });
}

}  // namespace

Link linkTo(Workspace& workspace, const Debugger& debugger) {
  Scene scene = workspace.sceneWithEdits();
  const std::set<std::string> files = filesNeededBy(scene, debugger);
  const std::string folder = folderHoldingAll(files);
  std::erase_if(scene.code.options.includeFolders,
                [&](const std::string& include) { return !liesIn(normalPath(absolutePath(include)), folder); });
  Link link{.scene = titleOfLink(workspace) + ".scene.json"};
  for (const std::string& path : files) {
    std::string& bytes = link.files[relativePath(folder, path)];
    bytes = readFile(path, Link::kMostBytes, "a file in a link");
    for (std::size_t tab = 0; tab < workspace.size(); ++tab) {
      const Document& edited = workspace.document(tab);
      if (edited.modified() && edited.home().pointer.empty() && isSameFile(edited.home().path, path))
        bytes = edited.text();
    }
  }
  while (link.files.contains(link.scene)) link.scene.insert(0, "linked-");
  link.files[link.scene] = writeSceneJson(scene, folder);
  if (const DebugSession* session = debugger.session()) {
    link.invocation = session->cursor().invocation();
    link.step = session->cursor().step() + (session->cursor().atEnd() ? 1 : 0);
  }
  return link;
}

void followLink(const Link& link, const std::string& folder, Workspace& workspace, Debugger& debugger) {
  if (folder.empty()) throw InputError("", "there is no home folder to keep the link's files in");
  // Never an earlier link's folder, whose files the user may have changed.
  std::string own = appendPath(folder, "1");
  for (int number = 2; pathExists(own) || pathExists(own + ".unpacking"); ++number)
    own = appendPath(folder, std::to_string(number));
  makePrivateFolder(folder);
  for (const auto& [name, bytes] : link.files) {
    const std::string path = appendPath(own + ".unpacking", name);
    makeFolders(folderOf(path));
    writeFile(path, bytes);
  }
  tryToRename(own + ".unpacking", own);
  workspace.open({appendPath(own, link.scene)});
  if (link.invocation && debugger.hasScene()) goToStepOf(link, debugger);
}

std::string defaultLinkFolder() {
  const std::string state = stateFolder();
  return state.empty() ? state : appendPath(state, "links");
}

}  // namespace fragstep
