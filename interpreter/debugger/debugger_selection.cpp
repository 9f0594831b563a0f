#include <algorithm>
#include <utility>

#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/systems/users_pass.h"

// The part of the Debugger that chooses an invocation, and that runs from one invocation into the next.
namespace fragstep {
namespace {

bool holdsBreakpoint(const ir::Module& module, const std::vector<Breakpoint>& mapped) {
  CodeLines lines;
  addCodeLines(module, lines);
  return std::ranges::any_of(mapped, [&](const Breakpoint& breakpoint) {
    return breakpoint.enabled && lines[breakpoint.file].contains(breakpoint.line);
  });
}

}  // namespace

void Debugger::request(Selection selection, Arrive arrive) {
  run_.reset();
  wanted_ = {selection, std::move(arrive)};
  submit();
}

void Debugger::selectPixel(Pixel pixel, Arrive arrive) {
  if (hasScene()) {
    writers_.dropCorner();
    if (const std::optional<std::size_t> pass = usersPassBehind(scene_)) {
      pixel = showPassAt(scene_, *pass, pixel);
      writers_.clear();
    }
    request({.pixel = pixel}, std::move(arrive));
  } else if (session_ && !session_->trace().invocation.isVertex()) {
    Invocation neighbour = session_->trace().invocation;
    neighbour.pixel = pixel;
    select(neighbour, std::move(arrive));
  }
}

bool Debugger::showsDraw(std::size_t draw) const {
  const std::shared_ptr<const Player>& player = program_.player();
  if (!player || player->scene().view != scene_.view)
    return findPass(scene_.code, scene_.view.pass) && viewedPassOf(scene_) == draw;
  const std::vector<std::size_t> draws = player->writersOfShown(program_.run().pass);
  return std::ranges::find(draws, draw) != draws.end();
}

void Debugger::select(const Invocation& invocation, Arrive arrive) {
  if (!hasScene()) {
    if (!session_ || session_->trace().invocation.inLane(invocation.lane()) != invocation) return;
    session_->cursor().selectLane(invocation.lane());
    if (arrive) arrive(*session_);
    return;
  }
  Selection next = selection();
  if (invocation.draw < scene_.code.passes.size() && !showsDraw(invocation.draw)) {
    scene_.view.pass = scene_.code.passes[invocation.draw].name;
    scene_.view.target.clear();
    writers_.clear();
    next = {};
  }
  if (invocation.isVertex()) {
    next.vertex = invocation;
  } else {
    writers_.dropCorner();
    // A fragment that stands for its pixel goes on doing so, and so follows the picture through later changes.
    const bool isCurrent = !wanted_ && next.pixel == invocation.pixel && fragment() == invocation;
    next = {invocation.pixel, isCurrent ? next.fragment : invocation};
  }
  request(next, std::move(arrive));
}

Selection Debugger::selection() const {
  if (wanted_) return wanted_->selection;
  Selection current = shown_;
  if (!session_) return current;
  const Trace& trace = session_->trace();
  // A mesh's helper is no invocation that could be asked for again.
  if (trace.onMesh && trace.lanes[session_->cursor().lane()].helper) return current;
  const Invocation stepped = session_->cursor().invocation();
  if (stepped.isVertex()) {
    if (current.vertex) current.vertex = stepped;
  } else {
    current.pixel = stepped.pixel;
    if (current.fragment) current.fragment = stepped;
  }
  return current;
}

std::optional<Invocation> Debugger::invocation() const {
  return session_ ? std::optional(session_->cursor().invocation()) : std::nullopt;
}

std::optional<Invocation> Debugger::fragment() const {
  const std::optional<Invocation> stepped = invocation();
  return stepped && !stepped->isVertex() && stepped->pixel == pixel() ? stepped : way_.fragment;
}

PassRun Debugger::steppedRun() const {
  return session_ && sessionPlayer_ ? runOfDraw(sessionPlayer_->chosen(), session_->trace().invocation.draw)
                                    : program_.run();
}

bool Debugger::breaksInVertices() const {
  if (way_.corners.empty() || !sessionPlayer_) return false;
  const ir::Module& module = *sessionPlayer_->pass(way_.corners.front().draw).vertex->module;
  return holdsBreakpoint(module, breakpoints_.mappedTo(module.sources));
}

std::optional<std::size_t> Debugger::otherPassThatBreaks() const {
  if (!scene_.system || !session_ || !sessionPlayer_ || !pixel() || busy() || breakpoints_.all().empty() ||
      sessionPlayer_->scene().code != scene_.code) {
    return std::nullopt;
  }
  const Player& player = *sessionPlayer_;
  const auto breaksIn = [&](std::size_t pass) {
    return std::ranges::any_of(player.pass(pass).stages(), [&](ir::Stage stage) {
      const ir::Module& module = *player.pass(pass).stage(stage).module;
      return holdsBreakpoint(module, breakpoints_.mappedTo(module.sources));
    });
  };
  if (breaksIn(steppedRun().pass)) return std::nullopt;
  for (std::size_t pass = 0; pass < scene_.code.passes.size(); ++pass) {
    if (!player.targets().skips(pass) && breaksIn(pass)) return pass;
  }
  return std::nullopt;
}

void Debugger::selectPixelOfPass(std::size_t pass, Arrive arrive) {
  const auto originOf = [&](std::size_t index) { return sessionPlayer_->pass(index).module->origin; };
  const bool turnsOver = originOf(pass) != originOf(sessionPlayer_->chosen().pass);
  const Pixel there = showPassAt(scene_, pass, pixel().value_or(Pixel()), turnsOver);
  writers_.clear();
  request({.pixel = there}, std::move(arrive));
}

void Debugger::resume(Heading heading) {
  if (!session_) return;
  if (const std::optional<std::size_t> pass = heading == Heading::Forwards ? otherPassThatBreaks() : std::nullopt) {
    return selectPixelOfPass(*pass, [this, heading](DebugSession& /*session*/) {
      if (breaksInVertices()) return runThrough(way_.corners.front(), heading);
      runInSession(heading, true);
    });
  }
  if (const std::optional<Invocation> first = way_.detour(session_->cursor(), heading, breaksInVertices());
      first && !busy()) {
    return runThrough(*first, heading);
  }
  runInSession(heading, false);
}

void Debugger::runThrough(const Invocation& invocation, Heading heading) {
  select(invocation, [this, heading](DebugSession& /*session*/) { runInSession(heading, true); });
}

void Debugger::runInSession(Heading heading, bool entering) {
  sessionTasks_.travel([heading, entering](DebugSession& session) {
    if (!entering || !enterTrace(session, heading)) session.stepper().resume(heading);
  });
  run_ = {heading, sessionTasks_.cancellations()};
  continueRun();
}

void Debugger::continueRun() {
  if (!run_ || sessionTasks_.travelling()) return;
  const Run run = *std::exchange(run_, std::nullopt);
  if (run.cancellations != sessionTasks_.cancellations() || busy()) return;
  if (const std::optional<Invocation> next = way_.onward(session_->cursor(), run.heading, breaksInVertices())) {
    runThrough(*next, run.heading);
  }
}

}  // namespace fragstep
