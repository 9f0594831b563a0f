#include "interpreter/analysis/probe/probe.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <utility>

#include "core/ir/build.h"
#include "core/support/cancellation.h"
#include "core/support/counted.h"
#include "core/support/typed_text.h"
#include "interpreter/analysis/common/shown_fragments.h"
#include "interpreter/analysis/common/step_counter.h"
#include "interpreter/analysis/probe/probe_editor.h"
#include "interpreter/pipeline/draw_questions.h"

namespace fragstep {
namespace {

constexpr std::size_t kMostProbedVertices = std::size_t{1} << 24;  // Over all instances.

void checkProbedType(const ProbeRequest& request, const ir::Type& type) {
  if (request.hit.kind == Hit::Kind::FirstTrue && type != ir::Type::scalar(ir::Scalar::Bool)) {
    throw InputError("", fmt::format("the hit 'true' needs a bool, but '{}' is '{}'", request.expression, type.name()));
  }
}

// Each lane counts its hits and keeps the chosen value in variables, so that a probe in a loop runs at the
// speed of the loop; they are reported once, at the end. Appends those two variables to `reported`.
Probe addProbe(ProbeEditor& editor, const SourceSet& sources, const ProbeRequest& request,
               std::vector<ir::Expr>& reported) {
  const ProbeEditor::Probed probed = editor.evaluateAt(request.place, request.expression);
  const ir::Type type = editor.read(probed.value).type;
  checkProbedType(request, type);
  if (!type.isNumeric()) {
    throw InputError(
        "", fmt::format("'{}' is '{}'; probe a scalar, vector or matrix in it", request.expression, type.name()));
  }
  const ir::Type counter = ir::Type::scalar(ir::Scalar::Uint);
  const ir::Type boolean = ir::Type::scalar(ir::Scalar::Bool);
  const auto withCount = [&](Intrinsic intrinsic, const ir::Type& result, ir::VariableId count, ir::Word operand) {
    return ir::makeIntrinsic(intrinsic, result,
                             ir::operandsOf(editor.read(count), ir::makeConstant(counter, {operand})));
  };
  const ir::VariableId hits = editor.addGlobal(counter);
  const ir::VariableId kept = request.hit.kind == Hit::Kind::Last ? probed.value : editor.addGlobal(type);
  ir::Block after{editor.assign(hits, withCount(Intrinsic::Add, counter, hits, 1))};
  if (request.hit.kind == Hit::Kind::Numbered) {
    after.push_back(ir::makeStmt(ir::Stmt::Kind::If, {}, withCount(Intrinsic::Same, boolean, hits, request.hit.number),
                                 {editor.assign(kept, editor.read(probed.value))}));
  } else if (request.hit.kind == Hit::Kind::FirstTrue) {
    after.push_back(editor.assign(
        kept,
        ir::makeIntrinsic(Intrinsic::BitOr, boolean, ir::operandsOf(editor.read(kept), editor.read(probed.value)))));
  }
  editor.appendAt(probed, after);
  reported.push_back(editor.read(hits));
  reported.push_back(editor.read(kept));
  return {.request = request, .statement = placeOf(sources, probed.sites[0].span()), .type = type};
}

// Workers write to different pixels. With a `block` above 1, one lane stands for each square of that side.
class ProbeCollector : public TileObserver {
 public:
  ProbeCollector(std::vector<Probe>& probes, const ShownFragments& shown, int block)
      : probes_(probes), shown_(shown), block_(block) {}

  void beginTile(const Tile& tile) override {
    tile_ = tile;
    tile_.inPicture = shown_.chosenIn(tile);
  }

  void observe(const Observation& seen) override {
    std::span<const LaneValues> values = seen.popped;
    for (Probe& probe : probes_) {
      const std::size_t slots = probe.type.slots();
      const auto keep = [&](LaneValues from, ir::Word* to, std::size_t stride) {
        forEachPixel(seen.lanes, probe, [&](int lane, std::size_t pixel) { to[pixel * stride] = from[lane]; });
      };
      keep(values[0], probe.hits.data(), 1);
      for (std::size_t slot = 0; slot < slots; ++slot) keep(values[1 + slot], probe.words.data() + slot, slots);
      values = values.subspan(1 + slots);
    }
  }

 private:
  template <class Visit>
  void forEachPixel(LaneMask lanes, const Probe& probe, Visit visit) const {
    Tile shown = tile_;
    shown.inPicture = lanes & tile_.inPicture;
    if (tile_.vertices != nullptr) {
      return shown.inPicture.forEach([&](int lane) {
        const VertexId id = tile_.vertices[lane];
        const auto place = std::ranges::lower_bound(probe.vertices, id.vertex) - probe.vertices.begin();
        visit(lane, id.instance * probe.vertices.size() + static_cast<std::size_t>(place));
      });
    }
    if (block_ == 1) return shown.forEachPixel(probe.size, visit);
    shown.inPicture.forEach([&](int lane) {
      const Pixel pixel = tile_.pixelOf(lane);
      if (pixel.x % block_ == 0 && pixel.y % block_ == 0)
        visit(lane, probe.size.indexOf({pixel.x / block_, pixel.y / block_}));
    });
  }

  std::vector<Probe>& probes_;
  const ShownFragments& shown_;
  int block_;
  Tile tile_;
};

void layOutVertices(Probe& probe, const Geometry& geometry) {
  probe.vertices = verticesOf(geometry);
  const std::size_t count = probe.vertices.size() * geometry.instances;
  if (count == 0) throw InputError("", "the draw has no vertices");
  if (count > kMostProbedVertices) {
    throw InputError("",
                     fmt::format("the draw has {} vertices, and a probe's limit is {}", count, kMostProbedVertices));
  }
  probe.size = {static_cast<int>(count), 1};
}

void runProbes(const AnalysedRun& subject, ProbeEditor editor, std::vector<ir::Expr> reported,
               std::vector<Probe>& probes, int quadSpacing, const AnalysisOptions& options) {
  editor.endWith(ProbeEditor::report(std::move(reported)));
  const std::shared_ptr<const bytecode::Program> program = std::move(editor).finish();
  const int block = quadSpacing > 1 ? 2 * quadSpacing : 1;
  for (Probe& probe : probes) {
    probe.size = {(subject.size.width + block - 1) / block, (subject.size.height + block - 1) / block};
    probe.origin = {.draw = static_cast<std::uint32_t>(subject.run.pass), .stage = subject.stage};
    if (probe.origin.isVertex()) layOutVertices(probe, subject.draw->geometry);
    probe.words.resize(probe.size.pixels() * probe.type.slots());
    probe.hits.resize(probe.size.pixels());
  }
  const ShownFragments shown(subject, options);
  std::deque<ProbeCollector> collectors;
  subject.watchFrame(
      subject.observed(program, [&](std::uint32_t pc) { return isProbeReport(*program, pc); }),
      subject.draw ? "probing the mesh" : "probing rows", options,
      {.makeObserver = [&] { return &collectors.emplace_back(probes, shown, block); }, .quadSpacing = quadSpacing});
}

class ProbeStepFinder : public Observer {
 public:
  ProbeStepFinder(const bytecode::Program& program, Hit hit, int lane) : program_(program), hit_(hit), lane_(lane) {}

  void observe(const Observation& seen) override {
    if (!seen.lanes.has(lane_)) return;
    steps_.see(program_.code[seen.pc].op, seen.pc);
    if (!isProbeReport(program_, seen.pc) || !choosesHit(hit_, ++hits_, keptIsTrue_)) return;
    step_ = steps_.current().step;
    keptIsTrue_ = seen.popped[0][lane_] != 0;
  }

  std::optional<std::size_t> step() const { return step_; }

 private:
  const bytecode::Program& program_;
  Hit hit_;
  int lane_;
  StepCounter steps_;
  std::uint32_t hits_ = 0;
  bool keptIsTrue_ = false;
  std::optional<std::size_t> step_;
};

}  // namespace

Invocation Probe::vertexAt(Pixel pixel) const {
  const auto index = static_cast<std::size_t>(pixel.x);
  return Invocation::ofVertex(origin.draw, vertices.at(index % vertices.size()),
                              static_cast<std::uint32_t>(index / vertices.size()));
}

std::string Probe::nameOf(Pixel pixel) const {
  return origin.isVertex() ? vertexAt(pixel).text() : fmt::format("{},{}", pixel.x, pixel.y);
}

std::string Probe::counted(std::size_t count) const {
  if (origin.isVertex()) return fmt::format("{} {}", count, count == 1 ? "vertex" : "vertices");
  return fragstep::counted(count, "pixel");
}

Hit parseHit(std::string_view text) {
  if (sameIgnoringCase(text, "last")) return {};
  if (sameIgnoringCase(text, "first")) return {Hit::Kind::Numbered, 1};
  if (sameIgnoringCase(text, "true")) return {Hit::Kind::FirstTrue};
  Hit hit{Hit::Kind::Numbered};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), hit.number);
  if (error == std::errc{} && end == text.data() + text.size() && hit.number > 0) return hit;
  throw InputError("", fmt::format("expected first, last, true or a number from 1, but found '{}'", text));
}

Probe probeFrame(const AnalysedRun& subject, const ProbeRequest& request, const AnalysisOptions& options) {
  ProbeEditor editor(*subject.shader().module);
  std::vector<ir::Expr> reported;
  std::vector<Probe> probes{addProbe(editor, subject.sources(), request, reported)};
  runProbes(subject, std::move(editor), std::move(reported), probes, 1, options);
  return std::move(probes.front());
}

std::vector<Probe> probeThumbnails(const AnalysedRun& subject, std::span<const ProbeRequest> requests, int width,
                                   const AnalysisOptions& options) {
  if (subject.stage == ir::Stage::Vertex) return {};
  ProbeEditor editor(*subject.shader().module);
  std::vector<ir::Expr> reported;
  std::vector<Probe> probes;
  for (const ProbeRequest& request : requests) {
    throwIfCancelled(options.run.stop);
    try {
      probes.push_back(addProbe(editor, subject.sources(), request, reported));
    } catch (const InputError&) {
      continue;
    }
  }
  const int quadSpacing = std::max(1, (subject.size.width + 2 * width - 1) / (2 * width));
  if (!probes.empty()) runProbes(subject, std::move(editor), std::move(reported), probes, quadSpacing, options);
  return probes;
}

std::shared_ptr<const bytecode::Program> programReporting(const ir::Module& module, const ProbeRequest& request) {
  ProbeEditor editor(module);
  const ProbeEditor::Probed probed = editor.evaluateAt(request.place, request.expression);
  checkProbedType(request, editor.read(probed.value).type);
  editor.appendAt(probed,
                  {ir::makeStmt(ir::Stmt::Kind::Evaluate, {}, ProbeEditor::report({editor.read(probed.value)}))});
  return std::move(editor).finish();
}

bool choosesHit(Hit hit, std::uint32_t number, bool keptIsTrue) {
  if (hit.kind == Hit::Kind::Numbered) return number == hit.number;
  return hit.kind == Hit::Kind::Last || !keptIsTrue;
}

std::optional<StepPlace> stepOfProbe(const AnalysedRun& subject, const ProbeRequest& request, Pixel pixel,
                                     const AnalysisOptions& options) {
  return stepOfProbe(subject, request, subject.fragmentAt(pixel, options), options);
}

std::optional<StepPlace> stepOfProbe(const AnalysedRun& subject, const ProbeRequest& request,
                                     const Invocation& invocation, const AnalysisOptions& options) {
  const std::shared_ptr<const bytecode::Program> program = programReporting(*subject.shader().module, request);
  const auto observes = [&](std::uint32_t pc) {
    return StepCounter::needs(program->code[pc].op) || isProbeReport(*program, pc);
  };
  ProbeStepFinder finder(*program, request.hit, invocation.lane());
  subject.watchInvocation(subject.observed(program, observes), invocation, options, finder);
  if (!finder.step()) return std::nullopt;
  return StepPlace{subject.run, invocation, *finder.step()};
}

}  // namespace fragstep
