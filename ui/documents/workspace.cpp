#include "ui/documents/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <set>
#include <utility>

#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/hosts/templates.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/play/pass_inputs.h"
#include "interpreter/scene/samples/samples.h"
#include "interpreter/trace/trace_file.h"
#include "ui/documents/document_sources.h"

namespace fragstep {
namespace {

// Nothing for a plain shader, or for a file that cannot be read just now.
std::optional<Scene> loadJsonScene(const OpenedShader& shader) {
  try {
    if (shader.text || !isRegularFile(shader.location)) return std::nullopt;
    const FileKind kind = kindOfFile(shader.location);
    if (kind == FileKind::Scene || kind == FileKind::Shadertoy) return loadScene(shader.location);
  } catch (const InputError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

Scene withoutCode(Scene scene) {
  for (SceneSource* source : sourcesIn(scene)) source->text.reset();
  scene.debugger = {};
  return scene;
}

// A scene's paths derive from the path that it was loaded by, and name its tabs and breakpoints; so reuse that path.
OpenedShader asFirstTyped(OpenedShader shader, const Scene& scene) {
  if (!scene.path.empty()) shader.location = scene.path;
  return shader;
}

std::string lastingLocation(const std::string& location) {
  if (location.empty() || location == kSamplePrefix) return std::string(kSamplePrefix).append(samples().front().name);
  return location.starts_with(kSamplePrefix) ? location : lastingPath(location);
}

// The shaders in the export of a Shadertoy account have passes of the same names.
bool belongsToOtherShader(std::string_view pointer, const Scene& scene) {
  return !pointer.empty() && !scene.code.passes.empty() &&
         accountShaderOf(pointer) != accountShaderOf(scene.code.passes.back().source.pointer);
}

}  // namespace

Workspace::Workspace(Debugger& debugger, WorkspaceOptions options)
    : debugger_(debugger),
      recoveryFolder_(std::move(options.recoveryFolder)),
      memory_(debugger, std::move(options.sessionFolder)),
      watcher_(std::move(options.wake)),
      recovery_(recoveryFolder_) {}

// NOLINTNEXTLINE(bugprone-exception-escape): failed writes are caught, so only a lack of memory can throw.
Workspace::~Workspace() {
  noteSession();
  keepUnsavedWork();
  memory_.keep();
}

void Workspace::refuseToLoseEdits() {
  flush();
  if (recoveryProblem_.empty() || !hasUnsavedEdits() || std::exchange(warnedOfLoss_, true)) return;
  throw InputError("", "your unsaved edits cannot be kept for later; save them, or open this again to lose them");
}

void Workspace::open(const OpenedShader& shader) {
  refuseToLoseEdits();
  if (!shader.text && kindOfFile(shader.location) == FileKind::Trace) {
    opening_ = shader.location;
    readTrace_ = debugger_.tasks().start([path = shader.location](const std::stop_token& stop) {
      return std::make_unique<DebugSession>(loadTrace(path), nullptr, stop);
    });
    return finishOpening();
  }
  if (shader.text) {
    debugger_.open(sceneOfUnsavedText(*shader.text, shader.location));
  } else {
    debugger_.openFile(shader.location);
  }
  opened(shader);
}

void Workspace::finishOpening() {
  if (!hasReadTrace()) return;
  const std::string path = *std::exchange(opening_, std::nullopt);
  debugger_.open(std::move(*std::exchange(readTrace_, {}).result()));
  opened({path});
}

void Workspace::cancelOpening() {
  opening_.reset();
  readTrace_ = {};
}

void Workspace::openPasted(std::string_view text) {
  checkFileSize("the clipboard", text.size(), limits::kSceneBytes, "a scene");
  open({"Pasted", decodeText(text).text});
}

void Workspace::openNew(const ShaderTemplate& start) {
  flush();
  findLeftovers();
  // Under a name that has unsaved work, that work would come back in place of the template.
  const auto isTaken = [&](const std::string& name) {
    return (shader_.location == name && kept_ && !kept_->texts.empty()) ||
           std::ranges::any_of(leftovers_, [&](const auto& leftover) { return leftover.work.opened.location == name; });
  };
  std::string name = fmt::format("untitled{}", start.extension);
  for (int number = 2; isTaken(name); ++number) name = fmt::format("untitled-{}{}", number, start.extension);
  open({name, std::string(start.text)});
}

void Workspace::opened(OpenedShader shader, const GivenOptions& given) {
  cancelOpening();
  keepUnsavedWork();
  memory_.keep();
  warnedOfLoss_ = false;
  recovery_.release();
  kept_.reset();
  recoveryProblem_.clear();
  tabs_.clear();
  compiled_.reset();
  followed_ = false;
  firstEdit_.reset();
  ++openings_;

  shader_ = std::move(shader);
  if (!shader_.text) shader_.location = lastingLocation(shader_.location);
  opensJson_ = loadJsonScene(asFirstTyped(shader_, debugger_.scene())).has_value();
  const Scene file = given.file != nullptr ? *given.file : debugger_.sceneToSave();
  scene_ = SceneDocument(file, settingsGiven(file, debugger_.scene(), given.named));

  findLeftovers();
  const auto own = std::ranges::find_if(leftovers_, [&](const RecoveryFile::Leftover& leftover) {
    return leftover.work.opened == shader_ && std::ranges::none_of(leftover.work.texts, [&](const UnsavedText& text) {
             return belongsToOtherShader(text.home.pointer, debugger_.scene());
           });
  });
  SceneSettings unsaved;
  if (own != leftovers_.end() && recovery_.adopt(own->path)) {
    restore(own->work);
    unsaved = own->work.settings;
    leftovers_.erase(own);
  }
  recall(unsaved, given);
  keepUnsavedWork();
}

void Workspace::recall(const SceneSettings& unsaved, const GivenOptions& given) {
  const std::optional<RememberedSession> session = memory_.recall(shader_, scene_.file(), given.afresh);
  restored_.clear();
  if (debugger_.hasScene()) {
    Scene scene = debugger_.scene();
    restored_ = scene_.restore(overlaid(session ? session->settings : SceneSettings(), unsaved), scene);
    debugger_.setScene(std::move(scene));
  }
  std::optional<Pixel> pixel = session && !given.pixel ? session->debugger.pixel : debugger_.pixel();
  if (debugger_.hasScene()) {
    // A remembered size may have left the pixel outside the picture.
    const Scene& scene = debugger_.scene();
    const bool hasPass = findPass(scene.code, scene.view.pass).has_value();
    if (pixel && hasPass && !pixel->within(sizeOfPass(scene, viewedPassOf(scene))) && !given.pixel) pixel.reset();
    if (!pixel && debugger_.pixel()) debugger_.stop();
  }
  if (pixel && pixel != debugger_.pixel()) debugger_.selectPixel(*pixel);
  noteSession();
}

// True if the debugger has changed since the last call.
bool Workspace::noteSession() {
  if (openings_ == 0 || std::exchange(notedRevision_, debugger_.revision()) == debugger_.revision()) return false;
  if (debugger_.hasScene()) scene_.follow(debugger_.scene());
  const SceneSettings changed = overlaid(scene_.remembered(), scene_.edits());
  std::erase_if(restored_, [&](const auto& setting) { return !changed.contains(setting.first); });
  memory_.note(scene_.file(), scene_.remembered());
  return true;
}

void Workspace::resetSettings(const SceneSettings& settings) {
  Scene scene = debugger_.scene();
  scene_.revert(settings, scene);
  debugger_.setScene(std::move(scene));
  restored_.clear();
  notedRevision_ = 0;
  flush();
}

std::unique_ptr<Workspace::Tab> Workspace::makeTab(DocumentSource source) {
  std::string text = source.text;
  return std::make_unique<Tab>(Tab{Document(std::move(source)), std::move(text)});
}

void Workspace::restore(const UnsavedWork& work) {
  for (const UnsavedText& unsaved : work.texts) {
    tabs_.push_back(makeTab({unsaved.name, unsaved.home, unsaved.base}));
    tabs_.back()->document.restore(unsaved.base, unsaved.text);
    tabs_.back()->overlaid = true;
  }
  kept_ = work;
}

std::optional<std::size_t> Workspace::find(std::string_view name) const {
  const auto tab = std::ranges::find_if(tabs_, [&](const auto& each) { return each->document.name() == name; });
  return tab != tabs_.end() ? std::optional<std::size_t>(tab - tabs_.begin()) : std::nullopt;
}

std::unique_ptr<Workspace::Tab> Workspace::takeTab(const DocumentSource& source) {
  const bool ownFile = !source.home.path.empty() && source.home.pointer.empty();
  const auto known = std::ranges::find_if(tabs_, [&](const auto& tab) {
    return ownFile ? tab->document.home() == source.home : tab->document.name() == source.name;
  });
  if (known == tabs_.end()) return makeTab(source);
  std::unique_ptr<Tab> tab = std::move(*known);
  tabs_.erase(known);
  // A file that has gone is still where its text will be saved.
  tab->document.relocate(source.name, source.home.path.empty() ? tab->document.home() : source.home);
  return tab;
}

// A mesh, and the pictures on it, can change without a compile.
void Workspace::watchInputs() {
  const std::shared_ptr<const Player>& player = debugger_.program().player();
  std::vector<std::string> inputs = player ? player->dependencies() : std::vector<std::string>{};
  if (watchedInputs_ == inputs) return;
  std::vector<std::string> paths = watchedSources_;
  for (const std::string& input : inputs) paths.push_back(lastingPath(input));
  std::erase(paths, "");
  watcher_.watch(paths);
  watchedInputs_ = std::move(inputs);
}

void Workspace::followDebugger() {
  const std::string stepped = steppedCodeOfPlayer(debugger_);
  const bool isCurrent = compiled_ == debugger_.program().compiled() && (stepped.empty() || find(stepped));
  if (followed_ ? isCurrent : debugger_.program().files().empty()) return;
  compiled_ = debugger_.program().compiled();
  followed_ = true;

  const std::vector<DocumentSource> sources = documentSourcesOf(debugger_);
  std::vector<std::string> paths = compiled_ ? compiled_->dependencies : std::vector<std::string>{};
  for (std::string& path : paths) path = lastingPath(path);
  if (opensJson_) paths.push_back(shader_.location);
  paths.push_back(capturePath());
  for (const DocumentSource& source : sources) paths.push_back(source.home.path);
  for (const auto& tab : tabs_) paths.push_back(tab->document.home().path);
  // Before the documents read their files, so that no change falls between the two.
  watchedSources_ = std::move(paths);
  watchedInputs_.reset();
  watchInputs();

  std::vector<std::unique_ptr<Tab>> tabs;
  tabs.reserve(sources.size() + tabs_.size());
  for (const DocumentSource& source : sources) tabs.push_back(takeTab(source));
  // An error can stop a compile short of an include.
  const bool complete = compiled_ && compiled_->ok();
  for (std::unique_ptr<Tab>& tab : tabs_) {
    if (!complete || tab->document.modified()) tabs.push_back(std::move(tab));
  }
  tabs_ = std::move(tabs);
  followCapturedTexts();
  if (memory_.hasWaitingBreakpoints()) {
    // The remembered lines are matched against the text in the editor, which may hold recovered edits.
    handOver();
    memory_.placeBreakpoints();
  } else if (!firstEdit_) {
    handOver();
  }
}

void Workspace::reloadStructure() {
  std::optional<Scene> fresh = loadJsonScene(asFirstTyped(shader_, debugger_.scene()));
  if (!fresh || belongsToOtherShader(fresh->code.passes.back().source.pointer, debugger_.scene())) return;
  const bool sameStructure = withoutCode(*fresh) == withoutCode(scene_.file());
  noteSession();
  Scene scene = scene_.reloaded(*fresh, debugger_.scene());
  notedRevision_ = 0;
  // Changes to the code alone reach the debugger through the documents.
  if (sameStructure) return;
  for (const SceneSource* source : sourcesIn(*fresh)) {
    if (const auto index = find(source->name)) document(*index).relocate(source->name, homeOf(*source));
  }
  if (!findPass(scene.code, scene.view.pass)) scene.view.pass.clear();
  debugger_.setScene(std::move(scene));
}

void Workspace::followDisk() {
  const std::set<std::string> changed = watcher_.takeChanged();
  if (changed.empty()) return;
  if (changed.contains(capturePath())) return reopenCapture();
  std::set<std::string> others = changed;
  if (opensJson_ && others.erase(shader_.location) > 0) reloadStructure();
  for (const auto& tab : tabs_) {
    if (!changed.contains(tab->document.home().path)) continue;
    tab->document.checkDisk();
    others.erase(tab->document.home().path);
  }
  flush();
  if (!others.empty()) debugger_.reload();
}

std::optional<double> Workspace::update(double now) {
  for (const auto& tab : tabs_) {
    const std::uint64_t revision = tab->document.buffer().revision();
    if (std::exchange(tab->seenRevision, revision) == revision) continue;
    firstEdit_ = firstEdit_.value_or(now);
    lastEdit_ = now;
  }
  followDebugger();
  if (followed_) watchInputs();
  followDisk();
  if (noteSession() && (!memory_.isKept() || scene_.edits() != (kept_ ? kept_->settings : SceneSettings()))) {
    firstChange_ = firstChange_.value_or(now);
  }
  if (!firstEdit_ && !firstChange_) return std::nullopt;
  const double due =
      firstEdit_ ? std::min(lastEdit_ + kTypingPause, *firstEdit_ + kLongestDelay) : *firstChange_ + kLongestDelay;
  if (now < due) return due - now;
  flush();
  return std::nullopt;
}

void Workspace::flush() {
  firstEdit_.reset();
  firstChange_.reset();
  noteSession();
  // The recovery file is written first, in case the new text crashes the compiler.
  keepUnsavedWork();
  handOver();
  noteSession();
  memory_.keep();
}

void Workspace::handOver() {
  if (!followed_ || !debugger_.hasScene()) return;
  Overlay overlay;
  for (const auto& tab : tabs_) {
    const Document& edited = tab->document;
    tab->seenRevision = edited.buffer().revision();
    tab->overlaid = tab->overlaid || edited.text() != tab->handedOver || !edited.diskProblem().empty();
    tab->handedOver = edited.text();
    if (tab->overlaid) overlay[edited.name()] = edited.text();
  }
  if (overlay != debugger_.overlay()) debugger_.setOverlay(std::move(overlay));
}

void Workspace::keepUnsavedWork() {
  try {
    UnsavedWork work{shader_, {}, scene_.edits()};
    for (const auto& tab : tabs_) {
      const Document& edited = tab->document;
      if (edited.modified()) work.texts.push_back({edited.name(), edited.home(), edited.savedText(), edited.text()});
    }
    if (work.texts.empty() && work.settings.empty() && (!shader_.text || isTemplateText(*shader_.text))) {
      recovery_.remove();
    } else if (work != kept_) {
      recovery_.write(work);
    }
    kept_ = std::move(work);
    recoveryProblem_.clear();
  } catch (const std::exception& error) {
    recoveryProblem_ = error.what();
  }
}

void Workspace::reopenLeftover(std::size_t index) {
  const RecoveryFile::Leftover leftover = leftovers_.at(index);
  try {
    open(leftover.work.opened);
  } catch (const InputError&) {
    // Texts reopen one at a time. Each stays in the old recovery file until a new recovery file holds it.
    UnsavedWork rest = leftover.work;
    RecoveryFile file(recoveryFolder_);
    if (rest.texts.empty() || !file.adopt(leftover.path)) throw;
    const UnsavedText& last = rest.texts.back();
    open({fileNameOf(last.name), last.text});
    if (!recoveryProblem_.empty()) return;
    rest.texts.pop_back();
    rest.texts.empty() ? file.remove() : file.write(rest);
    if (!rest.texts.empty()) leftovers_.insert(leftovers_.begin(), {leftover.path, rest});
  }
}

void Workspace::discardLeftover(std::size_t index) {
  if (RecoveryFile file(recoveryFolder_); file.adopt(leftovers_.at(index).path)) file.remove();
  hideLeftover(index);
}

void Workspace::hideLeftover(std::size_t index) {
  leftovers_.erase(leftovers_.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace fragstep
