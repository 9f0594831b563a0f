#include "interpreter/debugger/debugger.h"

#include <utility>
#include <vector>

#include "interpreter/scene/load.h"
#include "interpreter/scene/systems/readers.h"
#include "interpreter/trace/trace_file.h"

namespace fragstep {

Debugger::Debugger(DebuggerOptions options)
    : options_(std::move(options)),
      breakpoints_([this] { shareBreakpoints(); }),
      writers_({.selection = [this] { return selection(); },
                .corners = [this] { return way_.corners; },
                .goTo =
                    [this](const WriterTrail::Destination& destination) {
                      scene_.view = destination.view;
                      request(destination.selection, destination.arrive);
                    }}),
      draws_(tasks_,
             [this] {
               return DrawInspector::Subject{program_.player(), pixel(), fragment(),
                                             invocation(),      busy(),  runOptions()};
             }),
      pipeline_(options_.wake),
      renderer_(options_.wake) {}

void Debugger::openFile(const std::string& path) {
  if (kindOfFile(path) == FileKind::Trace) {
    open(loadTrace(path));
  } else {
    open(loadScene(path));
  }
}

void Debugger::reset() {
  stop();
  pipeline_.cancel();
  renderer_.clear();
  ++asked_.opening;
  answered_ = ++asked_.request;
  scene_ = Scene();
  overlay_.clear();
  declaredDraw_ = {};
  program_ = ShownProgram();
  breakpoints_.reset();
  watches_.replace({});
  draws_.clear();
}

void Debugger::open(Scene scene) {
  reset();
  DebuggerState saved = std::exchange(scene.debugger, {});
  scene_ = std::move(scene);
  std::vector<Breakpoint> breakpoints;
  for (const SavedBreakpoint& one : saved.breakpoints) {
    breakpoints.push_back({one.file, one.line, one.condition, one.hitCount, one.logMessage, one.enabled});
  }
  breakpoints_.replace(std::move(breakpoints));
  watches_.replace(std::move(saved.watches));
  if (saved.pixel) wanted_ = {{.pixel = saved.pixel}, nullptr};
  submit();
}

void Debugger::open(const std::shared_ptr<const Trace>& trace) { open(std::make_unique<DebugSession>(trace, nullptr)); }

void Debugger::open(std::unique_ptr<DebugSession> session) {
  reset();
  program_ = ShownProgram(session->trace());
  for (const SourceFile& file : program_.files()) breakpoints_.setText(file.name, file.text);
  breakpoints_.setCode(program_.codeLines());
  const Invocation& traced = session->trace().invocation;
  shown_ = traced.isVertex() ? Selection{.vertex = traced} : Selection{.pixel = traced.pixel};
  setSession(std::move(session), nullptr);
}

DebuggerState Debugger::stateToSave() const {
  DebuggerState state{.pixel = pixel(), .watches = watches_.expressions()};
  for (const Breakpoint& one : breakpoints_.all()) {
    state.breakpoints.push_back({one.file, one.line, one.condition, one.hitCount, one.log, one.enabled});
  }
  return state;
}

Scene Debugger::sceneToSave() const {
  Scene scene = scene_;
  scene.debugger = stateToSave();
  return scene;
}

void Debugger::setScene(Scene scene) {
  scene.debugger = {};
  if (scene == scene_ || scene.code.passes.empty()) return;
  if (scene.view.pass != scene_.view.pass) writers_.clear();
  scene_ = std::move(scene);
  submit();
}

void Debugger::setOverlay(Overlay overlay) {
  overlay_ = std::move(overlay);
  for (const SourceFile& file : program_.files()) {
    auto edited = overlay_.find(file.name);
    if (edited == overlay_.end() && !file.path.empty()) edited = overlay_.find(file.path);
    if (edited != overlay_.end()) breakpoints_.setText(file.name, edited->second);
  }
  reload();
}

void Debugger::reload() {
  ++asked_.sources;
  if (hasScene()) scene_ = withFreshPasses(std::move(scene_), overlay_);
  submit();
}

RunOptions Debugger::runOptions() const {
  return {.threads = options_.threads,
          .maxSteps = options_.maxSteps,
          .machineCode = options_.machineCode,
          .executor = executor_};
}

void Debugger::submit() {
  ++revision_;
  if (!hasScene()) return;
  ++asked_.request;
  pipeline_.submit(
      {asked_, scene_, overlay_, selection(), wanted_ ? nullptr : sessionPlayer_, runOptions(), options_.maxEvents});
}

bool Debugger::poll() {
  const std::uint64_t before = revision();
  tasks_.beginFrame();
  sessionTasks_.poll();
  continueRun();
  if (watches_.poll()) ++revision_;
  TracePipeline::Answers answers = pipeline_.take();
  if (answers.prepared) adopt(std::move(*answers.prepared));
  if (answers.traced) adopt(std::move(*answers.traced));
  if (program_.setRunFailures({error_, renderer_.latest().error})) ++revision_;
  return revision() != before;
}

void Debugger::wait() {
  // Arriving at a pixel may ask for more.
  do {
    pipeline_.wait();
    poll();
  } while (busy());
  renderer_.wait();
  tasks_.wait();
  poll();
}

bool Debugger::busy() const { return answered_ != asked_.request; }

std::uint64_t Debugger::revision() const {
  return revision_ + watches_.revision() + (session_ ? session_->cursor().revision() : 0);
}

void Debugger::adopt(PreparedScene prepared) {
  if (prepared.numbers.opening != asked_.opening || prepared.numbers.sources != asked_.sources) return;
  const bool newCompile = prepared.compiled != program_.compiled();
  const bool newPlayer = prepared.player != program_.player();
  if (prepared.compiled == nullptr || (!newCompile && !newPlayer)) return;
  ++revision_;
  error_.reset();
  program_.update(std::move(prepared.compiled), std::move(prepared.player));
  if (newPlayer && options_.renderPicture) requestPicture();
  if (!newCompile) return;

  for (const SourceFile& file : program_.files()) breakpoints_.setText(file.name, file.text);
  if (program_.compiled()->ok()) breakpoints_.setCode(program_.codeLines());
  shareBreakpoints();
  if (declaredDraw_.follow(*program_.compiled(), scene_)) submit();
}

void Debugger::adopt(TracedPixel traced) {
  if (traced.numbers.request != asked_.request) return;
  answered_ = asked_.request;
  error_ = std::move(traced.error);
  ++revision_;
  if (!traced.selection && !error_) return;

  if (session_) placeKeeper_.leave(session_->cursor());
  if (error_) {
    // The old session would show values that are not this selection's. The selection stays wanted.
    if (!wanted_ && !selection().empty()) wanted_ = {selection(), nullptr};
    way_ = {};
    return setSession(nullptr, nullptr);
  }
  shown_ = *traced.selection;
  way_ = std::move(traced.way);
  if (traced.history) draws_.adopt(traced.player, std::move(traced.history));
  if (traced.session) placeKeeper_.arrive(traced.session->cursor(), program_.codeLines());
  setSession(std::move(traced.session), std::move(traced.player));
  const std::optional<SelectionRequest> request = std::exchange(wanted_, std::nullopt);
  if (session_ && request && request->arrive) request->arrive(*session_);
}

void Debugger::setSession(std::unique_ptr<DebugSession> session, std::shared_ptr<const Player> tracedWith) {
  // The old cursor's share of the revision is kept, so that no revision comes round again.
  if (session_) revision_ += session_->cursor().revision();
  sessionTasks_.setSession(session.get());
  tasks_.dispose(std::exchange(session_, std::move(session)));
  sessionPlayer_ = std::move(tracedWith);
  run_.reset();
  watches_.setSession(session_.get());
  writers_.setSession(session_.get(), sessionPlayer_);
  shareBreakpoints();
}

void Debugger::setRenderPicture(bool render) {
  if (std::exchange(options_.renderPicture, render) == render) return;
  if (!render) return renderer_.cancel();
  const RenderedPicture shown = renderer_.latest();
  const std::shared_ptr<const Player>& player = program_.player();
  if (player && !(shown.exact && shown.player == player)) requestPicture();
}

void Debugger::requestPicture() {
  renderer_.request(program_.player(), program_.run(), runOptions());
  prepareForEdit();
}

void Debugger::expectEditOf(const std::string& file) {
  if (file == fileInEditor_) return;
  fileInEditor_ = file;
  if (program_.player() && options_.renderPicture) prepareForEdit();
}

void Debugger::prepareForEdit() {
  if (!fileInEditor_.empty())
    renderer_.prepareForEditOf(fileInEditor_, program_.player(), program_.run(), runOptions());
}

void Debugger::stop() {
  setSession(nullptr, nullptr);
  wanted_.reset();
  shown_ = {};
  way_ = {};
  placeKeeper_.forget();
  writers_.clear();
  error_.reset();
  if (busy()) submit();
}

void Debugger::shareBreakpoints() {
  ++revision_;
  if (!session_) return;
  const std::vector<Breakpoint> mapped = breakpoints_.mappedTo(session_->trace().sources);
  session_->stepper().setBreakpoints(mapped);
  sessionTasks_.setBreakpoints(mapped);
}

}  // namespace fragstep
