#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/system/file_watcher.h"
#include "interpreter/debugger/background/tasks.h"
#include "ui/documents/document.h"
#include "ui/documents/recovery.h"
#include "ui/documents/scene_document.h"
#include "ui/documents/session_memory.h"

namespace fragstep {

class Debugger;
class DebugSession;
struct CompiledScene;
struct SceneSource;
struct ShaderTemplate;

struct WorkspaceOptions {
  std::string recoveryFolder;   // Usually defaultRecoveryFolder().
  std::function<void()> wake;   // Called from another thread when `update` has work to do.
  std::string sessionFolder{};  // Usually defaultSessionFolder(). If empty, no session is remembered.
};

// What the command line has put into the scene that was opened. It wins over what is remembered.
struct GivenOptions {
  const Scene* file = nullptr;  // The scene without the options; null if there were none.
  std::set<std::string> named;  // See settingsGiven.
  bool pixel = false;
  bool afresh = false;  // The file has just been written, so a session of an earlier file of that name is not recalled.
};

// The documents of what a Debugger has open. It hands edits to the Debugger, follows changes on disk, and keeps
// unsaved text in a recovery file, from which it comes back when the same shader is opened again.
class Workspace {
 public:
  static constexpr double kTypingPause = 0.2;  // Seconds without an edit before the shader is compiled again.
  static constexpr double kLongestDelay = 1;   // The longest wait for a compile while typing goes on.

  Workspace(Debugger& debugger, WorkspaceOptions options);
  ~Workspace();

  // Call after each of the Debugger's `open`s. `location` is a path or "sample:NAME"; for text that is nowhere
  // else, it is the name given to sceneFromText.
  void opened(OpenedShader shader, const GivenOptions& given = {});
  // These do both. They throw InputError, and then change nothing.
  void open(const OpenedShader& shader);
  void openPasted(std::string_view text);
  // A big trace is read in the background. Once hasReadTrace(), finishOpening() opens it or throws InputError.
  const std::optional<std::string>& opening() const { return opening_; }  // Its path.
  bool hasReadTrace() const { return opening_ && !readTrace_.running(); }
  void finishOpening();
  void cancelOpening();
  void openNew(const ShaderTemplate& start);
  const OpenedShader& shader() const { return shader_; }
  std::uint64_t openings() const { return openings_; }

  // Call after Debugger::poll, with a clock in seconds. Gives the seconds after which it wants another call.
  std::optional<double> update(double now);
  // Hands over and keeps the latest edits at once: before breakpoints change, and before closing.
  void flush();

  std::size_t size() const { return tabs_.size(); }
  Document& document(std::size_t index) { return tabs_.at(index)->document; }
  std::optional<std::size_t> find(std::string_view name) const;
  const std::string& debuggersText(std::size_t index) const { return tabs_.at(index)->handedOver; }

  bool hasUnsavedText() const;
  bool hasUnsavedEdits() const { return hasUnsavedText() || !scene_.edits().empty(); }
  const SceneDocument& scene() const { return scene_; }
  // Writes a scene file's edits, breakpoints and watches. False if there was nothing to write. Throws InputError.
  bool saveSceneFile();
  // The inputs and scene edits that came back from an earlier run and that the user has not yet kept or reset.
  const SceneSettings& restoredSettings() const { return restored_; }
  void keepRestoredSettings() { restored_.clear(); }
  void resetSettings(const SceneSettings& settings);  // To the values of the file and the command line.
  const std::string& sessionProblem() const { return memory_.problem(); }
  bool opensVertexShader() const;        // The file that was opened is a vertex shader.
  const SceneSource& ownSource() const;  // That vertex shader, or else the picture's fragment shader. Needs a scene.
  bool needsPath() const;                // The shader is a sample or was pasted, so that only `saveAs` can save it.
  // Where `saveAs` needs no asking: a shader that was named but is not there yet, or the scene file of a capture that
  // is to take in another edited shader.
  std::optional<std::string> knownSavePath() const;
  bool saveAll();  // False if a document was not saved; it then has a conflict or a `saveFailure`.
  // Writes the shader, or with several passes its scene, to `path` and carries on from there. Throws InputError.
  void saveAs(const std::string& path);
  std::string suggestedPath() const;
  Scene sceneWithEdits() const;  // For saveScene: text that has no file of its own is as edited.

  // Why unsaved text could not be put in the recovery file; empty if all is well.
  const std::string& recoveryProblem() const { return recoveryProblem_; }
  // Unsaved work on other shaders, the latest first. Opening a leftover's `work.opened` restores that work.
  const std::vector<RecoveryFile::Leftover>& leftovers() const { return leftovers_; }
  void findLeftovers() { leftovers_ = RecoveryFile::leftoversIn(recoveryFolder_); }  // Opening a shader also does.
  void reopenLeftover(std::size_t index);  // If its file is gone, its text opens as if pasted. Throws InputError.
  void discardLeftover(std::size_t index);
  void hideLeftover(std::size_t index);

 private:
  struct Tab {
    Document document;
    std::string handedOver;
    std::uint64_t seenRevision = 0;
    bool overlaid = false;  // The Debugger takes its text from here, and no longer from the disk.
  };

  void watchInputs();
  bool fitsInOneShaderFile() const;
  void followDebugger();
  void followDisk();
  void reloadStructure();
  std::string capturePath() const;  // Empty unless the scene is a capture that has a file.
  void followCapturedTexts();
  void reopenCapture();
  void restore(const UnsavedWork& work);
  void recall(const SceneSettings& unsaved, const GivenOptions& given);
  bool noteSession();
  void refuseToLoseEdits();
  void handOver();
  void keepUnsavedWork();
  std::unique_ptr<Tab> takeTab(const DocumentSource& source);
  static std::unique_ptr<Tab> makeTab(DocumentSource source);

  Debugger& debugger_;
  std::string recoveryFolder_;
  OpenedShader shader_;
  std::uint64_t openings_ = 0;
  std::optional<std::string> opening_;
  Task<std::unique_ptr<DebugSession>> readTrace_;
  std::vector<std::unique_ptr<Tab>> tabs_;
  std::shared_ptr<const CompiledScene> compiled_;
  bool followed_ = false;
  std::vector<std::string> watchedSources_;
  std::optional<std::vector<std::string>> watchedInputs_;
  bool opensJson_ = false;           // A scene or Shadertoy file, which is read again when it changes.
  std::optional<double> firstEdit_;  // The time of the first edit that the debugger has not been given.
  double lastEdit_ = 0;

  SceneDocument scene_;
  SceneSettings restored_;
  SessionMemory memory_;
  std::uint64_t notedRevision_ = 0;
  std::optional<double> firstChange_;  // Of the session or the scene, since both were last kept.
  bool warnedOfLoss_ = false;

  FileWatcher watcher_;
  RecoveryFile recovery_;
  std::optional<UnsavedWork> kept_;
  std::string recoveryProblem_;
  std::vector<RecoveryFile::Leftover> leftovers_;
};

}  // namespace fragstep
