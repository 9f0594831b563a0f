#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <chrono>
#include <vector>

#include "core/system/paths.h"
#include "interpreter/debugger/outside_files.h"
#include "interpreter/scene/display.h"
#include "interpreter/scene/load.h"
#include "interpreter/trace/trace_file.h"
#include "ui/documents/link.h"
#include "ui/documents/workspace.h"
#include "ui/model/workbench.h"
#include "ui/shell/commands/commands.h"
#include "ui/toolkit/platform/browser.h"
#include "ui/toolkit/platform/gui.h"
#include "ui/views/editor/source_panel.h"
#include "ui/views/start/start_page.h"

namespace fragstep {
namespace {

// Beside the shader, or else in the working folder.
std::string suggestedFile(const Workspace& workspace, const std::string& ending) {
  std::string location = workspace.shader().location;
  if (location.starts_with(kSamplePrefix)) location.erase(0, kSamplePrefix.size());
  return withoutExtension(location) + ending;
}

void askWhereToSave(CommandTarget& target, const char* title, const std::string& ending,
                    std::function<void(const std::string&)> write) {
  target.bench.requests.askForFile.post({{FileDialog::Mode::Save, title, suggestedFile(target.workspace, ending)},
                                         [&bench = target.bench, write = std::move(write)](const std::string& path) {
                                           write(path);
                                           bench.status.notify("Wrote " + path);
                                         }});
}

void askWhatToOpen(CommandTarget& target) { askWhatToOpenIn(folderOf(suggestedFile(target.workspace, "")), target); }

void openClipboard(CommandTarget& target) {
  const char* text = ImGui::GetClipboardText();
  if (text == nullptr || *text == '\0') throw InputError("", "the clipboard holds no text");
  if (!looksLikeLink(text)) return target.workspace.openPasted(text);
  followLink(unpackLink(text), defaultLinkFolder(), target.workspace, target.bench.debugger);
}

void copyLink(CommandTarget& target) {
  if (!target.bench.debugger.hasScene()) throw InputError("", "a link needs the shader, which a trace does not hold");
  const Link link = linkTo(target.workspace, target.bench.debugger);
  const std::string text = pageAddress() + packLink(link);
  ImGui::SetClipboardText(text.c_str());
  std::vector<std::string> names;
  for (const auto& [name, bytes] : link.files) names.push_back(name);
  target.bench.status.notify(
      fmt::format("Copied a link of {} characters. It holds {}", text.size(), fmt::join(names, ", ")));
}

void askWhatToCapture(CommandTarget& target) {
  if (kInBrowser)
    throw InputError("",
                     "a page cannot capture other pages; capture with the desktop's fragstep, and drop the file here");
  target.startPage->askWhatToCapture();
}

std::vector<std::string> warningsOfExport(const Trace& trace, TraceFormat format, const Scene& scene) {
  // A scene file's include folders cannot be told from the user's, so neither kind counts.
  const std::vector<std::string> folders =
      scene.path.empty() ? scene.code.options.includeFolders : std::vector<std::string>();
  std::vector<std::string> lines = outsideFilesOf(trace, format, scene, folders);
  if (!lines.empty()) lines.insert(lines.begin(), "The trace holds text from outside the shader's folder:");
  return lines;
}

void writeInBackground(CommandTarget& target, const std::string& path, std::function<void()> write) {
  // Long enough for a file that cannot be made to be refused in the dialog.
  constexpr std::chrono::milliseconds kPatience(40);
  const bool done = target.exports.start(path, std::move(write), kPatience);
  target.bench.status.notify(done ? "Wrote " + path : "Writing " + path + "…");
}

void exportTrace(CommandTarget& target, TraceFormat format, const char* title, const char* extension) {
  const DebugSession& session = *target.bench.debugger.session();
  const Invocation invocation = session.cursor().invocation();
  const std::string ending = invocation.isVertex()
                                 ? fmt::format("-vertex-{}{}", invocation.vertex, extension)
                                 : fmt::format("-{}-{}{}", invocation.pixel.x, invocation.pixel.y, extension);
  const auto answer = [&target, trace = session.cursor().replay().sharedTrace(), lane = session.cursor().lane(),
                       format](const std::string& path) {
    writeInBackground(target, path, [=] { saveTrace(path, *trace, format, lane); });
  };
  target.bench.requests.askForFile.post({{FileDialog::Mode::Save, title, suggestedFile(target.workspace, ending),
                                          warningsOfExport(session.trace(), format, target.bench.debugger.scene())},
                                         answer});
}

void exportPicture(CommandTarget& target) {
  target.bench.playback.pause();
  const auto answer = [&target](const std::string& path) {
    const RenderedPicture picture = target.bench.debugger.picture();
    if (!picture.frame || picture.error) throw InputError("", "there is no picture of the shader as it is now");
    if (!picture.exact || picture.player != target.bench.debugger.program().player())
      throw InputError("", "the picture is still being refined");
    writeInBackground(target, path, [=] { writeFrame(path, *picture.frame, picture.player->pass(picture.run.pass)); });
  };
  target.bench.requests.askForFile.post(
      {{FileDialog::Mode::Save, "Export the picture as .png, .exr or .npy", suggestedFile(target.workspace, ".png")},
       answer});
}

void resetInputs(CommandTarget& target) {
  target.bench.playback.pause();
  target.workspace.flush();
  const SceneDocument& scene = target.workspace.scene();
  target.workspace.resetSettings(overlaid(scene.remembered(), scene.edits()));
}

void askToSaveScene(CommandTarget& target) {
  target.workspace.flush();
  askWhereToSave(
      target, "Save the scene, with its pixel, breakpoints and watches", ".scene.json",
      [&workspace = target.workspace](const std::string& path) { saveScene(workspace.sceneWithEdits(), path); });
}

}  // namespace

void askWhatToOpenIn(const std::string& folder, CommandTarget& target) {
  target.bench.requests.askForFile.post({{FileDialog::Mode::Open, "Open a shader, scene, capture or trace", folder},
                                         [&target](const std::string& path) { target.workspace.open({path}); }});
}

std::span<const UiCommand> fileCommands() {
  using Target = CommandTarget&;
  static constexpr std::array kCommands{
      UiCommand{"new", "New…", "Ctrl+N", Needs::Nothing, [](Target target) { target.startPage->askForNewShader(); }},
      UiCommand{"open", "Open…", "Ctrl+O", Needs::Nothing, askWhatToOpen},
      UiCommand{"paste-shader", "Open the clipboard's shader", "Ctrl+Shift+V", Needs::Nothing, openClipboard},
      UiCommand{"capture", "Capture a page or program…", "", Needs::Nothing, askWhatToCapture},
      UiCommand{"start-page", "Start page", "", Needs::Nothing, [](Target target) { target.startPage->show(); }},
      UiCommand{"save", "Save", "Ctrl+S", Needs::Shader, [](Target target) { target.source.save(); }, nullptr, true},
      UiCommand{"save-as", "Save as…", "", Needs::Shader, [](Target target) { target.source.saveAs(); }},
      UiCommand{"save-scene", "Save scene…", "Ctrl+Shift+S", Needs::Shader, askToSaveScene},
      UiCommand{"reset-inputs", "Reset the inputs", "", Needs::Shader, resetInputs},
      UiCommand{"copy-link", "Copy a link to this step", "Alt+U", Needs::Source, copyLink, nullptr, true},
      UiCommand{"export-trace", "Export trace…", "Ctrl+E", Needs::Session,
                [](Target target) { exportTrace(target, TraceFormat::Json, "Export the trace", ".trace.json"); }},
      UiCommand{"export-skia", "Export trace for Skia…", "Ctrl+Alt+E", Needs::Session,
                [](Target target) {
                  exportTrace(target, TraceFormat::Skia, "Export the trace for Skia's debugger", ".skia.json");
                }},
      UiCommand{
          "export-text", "Export trace as text…", "", Needs::Session,
          [](Target target) { exportTrace(target, TraceFormat::Text, "Export the trace as text", ".trace.txt"); }},
      UiCommand{"export-picture", "Export picture…", "Ctrl+Shift+E", Needs::Shader, exportPicture},
      UiCommand{"quit", "Quit", "Ctrl+Q", Needs::Nothing, [](Target target) { target.quit = true; }, nullptr, true},
  };
  return std::span(kCommands).first(kCommands.size() - (kInBrowser ? 1 : 0));  // A page does not quit.
}

}  // namespace fragstep
