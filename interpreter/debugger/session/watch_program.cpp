#include "interpreter/debugger/session/watch_program.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/ir/build.h"
#include "interpreter/trace/recorder.h"
#include "interpreter/trace/replay/expression_uses.h"
#include "interpreter/trace/replay/variables.h"

namespace fragstep {
namespace {

// A watch has its run's budget. But watches run after every step, so once a watch has run out of
// steps it gets only this many.
constexpr std::uint64_t kStepsOfEndlessWatch = 10'000'000;

[[noreturn]] void refuseWatch(const std::string& reason) { throw InputError("", reason); }

std::optional<std::vector<std::uint32_t>> routeOf(const ir::Expr& expr, const Replay& replay) {
  using Kind = ir::Expr::Kind;
  if (expr.kind == Kind::Variable) {
    if (expr.id >= replay.trace().variables.size() || replay.words(0, expr.id).empty()) return std::nullopt;
    return std::vector<std::uint32_t>{expr.id};
  }
  std::uint32_t child = expr.id;
  if (expr.kind == Kind::Index && expr.operands[1].kind == Kind::Constant) {
    child = expr.operands[1].words[0];
    if (child >= expr.operands[0].type.length()) return std::nullopt;
  } else if (expr.kind == Kind::Swizzle && expr.words.size() == 1 && expr.operands[0].type.isVector()) {
    child = expr.words[0];
  } else if (expr.kind != Kind::Field) {
    return std::nullopt;
  }
  std::optional<std::vector<std::uint32_t>> route = routeOf(expr.operands[0], replay);
  if (route) route->push_back(child);
  return route;
}

// A hidden input that holds the lane's number.
ir::VariableId addLaneInput(ir::Module& module) {
  const ir::Type integer = ir::Type::scalar(ir::Scalar::Int);
  const ir::VariableId id =
      ir::addVariable(module, {.name = "$lane", .type = integer, .storage = ir::Storage::Input, .hidden = true});
  module.inputs.push_back({.name = "$lane", .type = integer, .variable = id});
  return id;
}

ir::Expr chooseByBit(ir::Expr lane, int bit, ir::Expr clear, ir::Expr set) {
  const ir::Type integer = lane.type;
  const ir::Type type = clear.type;
  ir::Expr masked = ir::makeIntrinsic(Intrinsic::BitAnd, integer, ir::operandsOf(std::move(lane), ir::makeInt(bit)));
  ir::Expr isSet = ir::makeIntrinsic(Intrinsic::Same, ir::Type::scalar(ir::Scalar::Bool),
                                     ir::operandsOf(std::move(masked), ir::makeInt(bit)));
  return ir::makeExpr(ir::Expr::Kind::Conditional, type,
                      ir::operandsOf(std::move(isSet), std::move(set), std::move(clear)));
}

// The watch's own report is the only report without a span.
bool isWatchReport(const bytecode::Program& program, std::uint32_t pc) {
  const bytecode::Instruction& instruction = program.code[pc];
  return instruction.op == bytecode::Op::Report && !instruction.span.valid() &&
         program.reports[instruction.index()].kind == ir::ReportKind::Probe;
}

class WatchObserver : public Observer {
 public:
  explicit WatchObserver(int lane) : lane_(lane) {}

  void observe(const Observation& seen) override {
    if (!seen.lanes.has(lane_)) return;
    words.emplace();
    for (const LaneValues& values : seen.popped) words->push_back(values[lane_]);
  }

  std::optional<std::vector<ir::Word>> words;

 private:
  int lane_;
};

void checkWatch(const ExpressionUses& uses, const ir::Module& module, const Trace& trace, bool hasProgram) {
  for (const ir::VariableId id : uses.own.assigned) {
    const ir::Variable& variable = module.variables[id];
    if (!variable.hidden) refuseWatch("a recorded run cannot be changed, and this assigns to '" + variable.name + "'");
  }
  for (const ir::VariableId id : uses.own.named) {
    if (module.variables[id].optimisedAway) refuseWatch("'" + module.variables[id].name + "' was optimised away");
  }
  if (uses.samples && !hasProgram) refuseWatch("a trace holds no textures; open the shader to sample one");
  if (uses.usesQuad && !std::ranges::all_of(trace.lanes, &LaneResult::recorded)) {
    refuseWatch("a derivative needs the neighbouring pixels, which this trace does not hold");
  }
}

}  // namespace

WatchProgram::WatchProgram(ir::Module module, ir::Expr expr, const Replay& replay, const TracedRun* run)
    : type_(expr.type),
      route_(routeOf(expr, replay)),
      options_{.threads = 1, .maxSteps = run != nullptr ? run->maxSteps : limits::kDefaultSteps} {
  const Trace& trace = replay.trace();
  const ExpressionUses uses = usesOf(expr, module);
  checkWatch(uses, module, trace, run != nullptr);
  for (const ir::VariableId id : uses.own.named) {
    const ir::Variable& variable = module.variables[id];
    if (isGlobal(variable) || id >= trace.variables.size()) continue;
    if (!variable.hidden) {
      locals_.push_back(id);
    } else if (!uses.own.assigned.contains(id) && !uses.own.passedOut.contains(id)) {
      refuseWatch("this depends on a temporary value that the trace does not hold");
    }
  }
  if (route_) return;

  laneInput_ = addLaneInput(module);
  const std::size_t laneIndex = module.inputs.size() - 1;
  ir::Block loads;
  loads.push_back(ir::makeDeclare(laneInput_, std::nullopt));
  feedLocals(module, expr, loads);
  std::set<ir::VariableId> named = uses.own.named;
  named.insert(uses.inCalls.named.begin(), uses.inCalls.named.end());
  bool needsInitialisers = false;
  for (const ir::VariableId id : named) {
    if (!isGlobal(module.variables[id])) continue;
    const bool isReplayed = id < trace.variables.size() && !replay.words(0, id).empty();
    if (module.variables[id].storage == ir::Storage::Uniform) {
      if (isReplayed && run == nullptr) feeds_.push_back({id, id});
    } else if (isReplayed) {
      loads.push_back(ir::makeDeclare(id, loadReplayed(module, id)));
    } else if (isWrittenByAFunction(id, module)) {
      refuseWatch("this depends on a value of the host's that the trace does not hold");
    } else {
      needsInitialisers = true;
    }
  }

  if (type_.isVoid()) loads.push_back(ir::makeStmt(ir::Stmt::Kind::Evaluate, {}, std::exchange(expr, ir::makeInt(0))));
  ir::Expr report = ir::makeExpr(ir::Expr::Kind::Report, ir::Type(), ir::operandsOf(std::move(expr)));
  report.report = ir::ReportKind::Probe;
  loads.push_back(ir::makeStmt(ir::Stmt::Kind::Evaluate, {}, std::move(report)));
  if (!needsInitialisers) {
    module.initialisers.clear();
    for (ir::FunctionId id = 0; id < module.functions.size(); ++id) {
      if (!uses.functions.contains(id)) module.functions[id].body = ir::Block();
    }
  }
  std::ranges::move(loads, std::back_inserter(module.initialisers));
  module.entry = ir::kNone;
  module.outputs.clear();

  const auto program = bytecode::generate(std::make_shared<const ir::Module>(std::move(module)));
  executable_.emplace(program,
                      LoweringOptions{.observes = [&](std::uint32_t pc) { return isWatchReport(*program, pc); },
                                      .mediump16 = run != nullptr && run->mediump16,
                                      .behaviours = run != nullptr ? run->behaviours : Behaviours{}});
  // The module's own uniforms come first, and so lie where they did.
  if (run != nullptr) bindings_ = run->bindings;
  bindings_.uniforms.resize(program->uniformSlots);
  inputs_ = inputsOf(trace);
  const std::uint32_t laneSlot = program->inputs[laneIndex].firstSlot;
  inputs_.slots.resize(std::max<std::size_t>(inputs_.slots.size(), laneSlot));
  inputs_.slots.insert(inputs_.slots.begin() + laneSlot, std::array<ir::Word, kQuadLanes>{0, 1, 2, 3});
}

ir::VariableId WatchProgram::addFeed(ir::Module& module, ir::VariableId variable, int lane) {
  const ir::VariableId uniform = ir::addVariable(
      module,
      {.name = "$replayed", .type = module.variables[variable].type, .storage = ir::Storage::Uniform, .hidden = true});
  feeds_.push_back({variable, uniform, lane});
  return uniform;
}

ir::Expr WatchProgram::loadReplayed(ir::Module& module, ir::VariableId variable) {
  std::array<ir::Expr, kQuadLanes> lanes;
  for (int lane = 0; lane < kQuadLanes; ++lane) lanes[lane] = ir::makeVariable(module, addFeed(module, variable, lane));
  const ir::Expr lane = ir::makeVariable(module, laneInput_);
  return chooseByBit(lane, 2, chooseByBit(lane, 1, std::move(lanes[0]), std::move(lanes[1])),
                     chooseByBit(lane, 1, std::move(lanes[2]), std::move(lanes[3])));
}

// The expression gets copies of the locals, since it may call the very function that owns those locals.
void WatchProgram::feedLocals(ir::Module& module, ir::Expr& expr, ir::Block& loads) {
  std::map<ir::VariableId, ir::VariableId> copies;
  for (const ir::VariableId id : locals_) {
    const ir::Type type = module.variables[id].type;
    if (type.holdsOpaque()) {
      copies[id] = addFeed(module, id, -1);
      continue;
    }
    copies[id] =
        ir::addVariable(module, {.name = "$copy", .type = type, .storage = ir::Storage::Global, .hidden = true});
    loads.push_back(ir::makeDeclare(copies[id], loadReplayed(module, id)));
  }
  forEachExprIn(expr, [&](ir::Expr& part) {
    if (part.kind == ir::Expr::Kind::Variable && copies.contains(part.id)) part.id = copies[part.id];
  });
}

NamedValue WatchProgram::evaluate(const Replay& replay, int lane, const std::stop_token& stop) {
  const Trace& trace = replay.trace();
  for (const ir::VariableId id : locals_) {
    if (replay.lane(lane).live[id] == 0) refuseWatch("'" + trace.variables[id].name + "' does not exist at this point");
  }
  if (route_) {
    NamedValue value = valueOf(replay, lane, route_->front());
    for (const std::uint32_t child : std::span(*route_).subspan(1)) value = value.child(child);
    return value;
  }

  for (const Feed& feed : feeds_) {
    std::ranges::copy(replay.words(feed.lane < 0 ? lane : feed.lane, feed.variable),
                      bindings_.uniforms.begin() + executable_->program().uniformOffsets[feed.uniform]);
  }
  options_.stop = stop;
  WatchObserver observer(lane);
  try {
    runQuad(*executable_, bindings_, options_, inputs_, &observer);
  } catch (const OutOfSteps&) {
    const std::uint64_t budget = std::exchange(options_.maxSteps, std::min(options_.maxSteps, kStepsOfEndlessWatch));
    refuseWatch("this did not finish within " + std::to_string(budget) + " steps");
  }
  if (!observer.words) refuseWatch("this discards the pixel, and so has no value");
  observer.words->resize(type_.slots());
  return {.type = type_, .words = std::move(*observer.words)};
}

}  // namespace fragstep
