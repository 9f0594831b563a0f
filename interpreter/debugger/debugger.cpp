#include "interpreter/debugger/debugger.h"

#include <algorithm>
#include <set>
#include <utility>

#include "interpreter/debugger/line_map.h"
#include "interpreter/scene/load.h"
#include "interpreter/trace/trace_file.h"

namespace fragstep {
namespace {

const std::string* textNamed(const SourceSet& sources, const std::string& name) {
  for (FileId id = 0; id < sources.size(); ++id) {
    if (sources.file(id).name == name) return &sources.file(id).text;
  }
  return nullptr;
}

}  // namespace

Debugger::Debugger(DebuggerOptions options)
    : options_(std::move(options)), pipeline_(options_.wake), renderer_(options_.wake) {}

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
  compiled_.reset();
  files_.clear();
  problems_.clear();
  codeLines_.clear();
  player_.reset();
  run_ = PassRun();
  breakpoints_ = BreakpointList();
  watchExpressions_.clear();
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
  watchExpressions_ = std::move(saved.watches);
  if (saved.pixel) wanted_ = {*saved.pixel, nullptr};
  submit();
}

void Debugger::open(std::shared_ptr<const Trace> trace) {
  auto session = std::make_unique<DebugSession>(std::move(trace), nullptr);
  reset();
  session_ = std::move(session);
  addShownFiles(session_->trace().sources, files_);
  addCodeLines(session_->trace(), codeLines_);
  for (const SourceFile& file : files_) breakpoints_.setText(file.name, file.text);
  breakpoints_.setCode(codeLines_);
}

Scene Debugger::sceneToSave() const {
  Scene scene = scene_;
  scene.debugger = {.pixel = pixel(), .watches = watchExpressions_};
  for (const Breakpoint& one : breakpoints()) {
    scene.debugger.breakpoints.push_back({one.file, one.line, one.condition, one.hitCount, one.log, one.enabled});
  }
  return scene;
}

void Debugger::setScene(Scene scene) {
  scene.debugger = {};
  if (scene == scene_ || scene.code.passes.empty()) return;
  if (scene.view.pass != scene_.view.pass) readers_.clear();
  scene_ = std::move(scene);
  submit();
}

void Debugger::setOverlay(Overlay overlay) {
  overlay_ = std::move(overlay);
  for (const SourceFile& file : files_) {
    auto edited = overlay_.find(file.name);
    if (edited == overlay_.end() && !file.path.empty()) edited = overlay_.find(file.path);
    if (edited != overlay_.end()) breakpoints_.setText(file.name, edited->second);
  }
  reload();
}

void Debugger::reload() {
  ++asked_.sources;
  submit();
}

RunOptions Debugger::runOptions() const { return {.threads = options_.threads, .maxSteps = options_.maxSteps}; }

void Debugger::submit() {
  ++revision_;
  if (!hasScene()) return;
  ++asked_.request;
  pipeline_.submit(
      {asked_, scene_, overlay_, pixel(), wanted_ ? nullptr : sessionPlayer_, runOptions(), options_.maxEvents});
}

bool Debugger::poll() {
  const std::uint64_t before = revision();
  TracePipeline::Answers answers = pipeline_.take();
  if (answers.prepared) adopt(std::move(*answers.prepared));
  if (answers.traced) adopt(std::move(*answers.traced));
  const std::optional<Problem> failure = renderer_.latest().error;
  if (failure && compiled_ && std::ranges::find(problems_, Severity::Error, &Problem::severity) == problems_.end()) {
    problems_.insert(problems_.begin(), *failure);
    ++revision_;
  }
  return revision() != before;
}

void Debugger::wait() {
  // Arriving at a pixel may ask for more.
  do {
    pipeline_.wait();
    poll();
  } while (busy());
  renderer_.wait();
  poll();
}

bool Debugger::busy() const { return answered_ != asked_.request; }

std::uint64_t Debugger::revision() const { return revision_ + (session_ ? session_->revision() : 0); }

void Debugger::adopt(PreparedScene prepared) {
  if (prepared.numbers.opening != asked_.opening || prepared.numbers.sources != asked_.sources) return;
  if (prepared.compiled == nullptr || (prepared.compiled == compiled_ && prepared.player == player_)) return;
  ++revision_;
  if (prepared.player != player_) {
    player_ = std::move(prepared.player);
    run_ = player_->chosen();
    if (options_.renderPicture) renderer_.request(player_, run_, runOptions());
  }
  problems_ = problemsOf(*prepared.compiled, player_.get());
  if (prepared.compiled == compiled_) return;

  compiled_ = std::move(prepared.compiled);
  files_.clear();
  for (const CompiledPass& pass : compiled_->passes) addShownFiles(pass.module->sources, files_);
  for (const SourceFile& file : files_) breakpoints_.setText(file.name, file.text);
  if (compiled_->ok()) {
    codeLines_.clear();
    for (const CompiledPass& pass : compiled_->passes) addCodeLines(*pass.module, codeLines_);
    breakpoints_.setCode(codeLines_);
  }
  shareBreakpoints();
}

void Debugger::adopt(TracedPixel traced) {
  if (traced.numbers.request != asked_.request) return;
  answered_ = asked_.request;
  error_ = std::move(traced.error);
  ++revision_;
  if (traced.session == nullptr && !error_) return;

  // After an error the old session would show values that are not this pixel's. The pixel stays wanted.
  if (traced.session == nullptr && session_ && !wanted_) wanted_ = {session_->pixel(), nullptr};
  if (traced.session) keepPlace(*traced.session);
  revision_ = revision();
  session_ = std::move(traced.session);
  sessionPlayer_ = session_ ? std::move(traced.player) : nullptr;
  if (!session_) return;
  shareBreakpoints();
  if (const std::optional<PixelRequest> request = std::exchange(wanted_, std::nullopt); request && request->arrive) {
    request->arrive(*session_);
  }
}

void Debugger::keepPlace(DebugSession& next) {
  if (!session_ || session_->revision() != keptAtRevision_) {
    keptPlace_ = !session_ || session_->atStart() ? std::nullopt : std::optional(session_->place());
  }
  if (keptPlace_) {
    const std::string* before = textNamed(session_->trace().sources, keptPlace_->file);
    const std::string* after = textNamed(next.trace().sources, keptPlace_->file);
    if (before != nullptr && after != nullptr && *before != *after) {
      const int line = LineMap(*before, *after).map(keptPlace_->line);
      const std::set<int>& code = codeLines_[keptPlace_->file];
      keptPlace_->line = code.lower_bound(line) == code.end() ? line : *code.lower_bound(line);
    }
    next.seekPlace(*keptPlace_);
  }
  keptAtRevision_ = next.revision();
}

void Debugger::setRenderPicture(bool render) {
  if (std::exchange(options_.renderPicture, render) == render) return;
  if (!render) return renderer_.cancel();
  const RenderedPicture shown = renderer_.latest();
  if (player_ && !(shown.exact && shown.player == player_)) renderer_.request(player_, run_, runOptions());
}

void Debugger::selectPixel(Pixel pixel, std::function<void(DebugSession&)> arrive) {
  if (hasScene()) {
    wanted_ = {pixel, std::move(arrive)};
    submit();
  } else if (session_ && session_->trace().pixelOf(laneOf(pixel)) == pixel) {
    session_->selectLane(laneOf(pixel));
    if (arrive) arrive(*session_);
  }
}

std::optional<Pixel> Debugger::pixel() const {
  if (wanted_) return wanted_->pixel;
  return session_ ? std::optional(session_->pixel()) : std::nullopt;
}

void Debugger::stop() {
  revision_ = revision() + 1;
  session_.reset();
  sessionPlayer_.reset();
  wanted_.reset();
  readers_.clear();
  error_.reset();
  if (busy()) submit();
}

std::optional<TexelWriter> Debugger::writerOf(const TextureSample& sample) const {
  if (sessionPlayer_ == nullptr) return std::nullopt;
  return findTexelWriter(sample, *session_->run(), *sessionPlayer_);
}

bool Debugger::enterWriter(const TextureSample& sample) {
  const std::optional<TexelWriter> writer = writerOf(sample);
  if (!writer) return false;
  const SceneView& reading = sessionPlayer_->scene().view;
  readers_.push_back({reading.pass, reading.frame, reading.face, session_->pixel(), sample.position});
  scene_.view.pass = writer->pass;
  scene_.view.frame = writer->run.frame;
  scene_.view.face = writer->run.face;
  selectPixel(writer->pixel, [](DebugSession& session) { session.restart(); });
  return true;
}

void Debugger::leaveWriter() {
  if (readers_.empty()) return;
  const Reader reader = std::move(readers_.back());
  readers_.pop_back();
  scene_.view.pass = reader.pass;
  scene_.view.frame = reader.frame;
  scene_.view.face = reader.face;
  selectPixel(reader.pixel, [position = reader.position](DebugSession& session) { session.seek(position); });
}

void Debugger::shareBreakpoints() {
  ++revision_;
  if (session_) session_->setBreakpoints(breakpoints_.mappedTo(session_->trace().sources));
}

void Debugger::setBreakpoints(std::vector<Breakpoint> breakpoints) {
  breakpoints_.replace(std::move(breakpoints));
  shareBreakpoints();
}

void Debugger::toggleBreakpoint(const std::string& file, int line) {
  breakpoints_.toggle(file, line);
  shareBreakpoints();
}

void Debugger::setWatches(std::vector<std::string> expressions) {
  watchExpressions_ = std::move(expressions);
  ++revision_;
}

void Debugger::addWatch(std::string expression) {
  watchExpressions_.push_back(std::move(expression));
  ++revision_;
}

const std::vector<Watch>& Debugger::watches() {
  if (std::exchange(watchesRevision_, revision()) == revision()) return watches_;
  watches_.clear();
  for (const std::string& expression : watchExpressions_) {
    watches_.push_back(
        {expression, session_ ? session_->evaluate(expression) : Evaluation{.error = "no pixel is selected"}});
  }
  return watches_;
}

}  // namespace fragstep
