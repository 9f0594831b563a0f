#include "interpreter/analysis/portability/error_path.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <unordered_map>

namespace fragstep {
namespace {

using ValueId = FlowGraph::ValueId;

constexpr double kLeastError = 0x1p-24;
constexpr double kErrorOfLastBits = 0x1p-17;
constexpr double kLeastJump = 0x1p10;

double numberOf(const FlowGraph& graph, ValueId value) { return std::bit_cast<float>(graph.word(value)); }

// Names each decision of a run by the decisions that led to it, so that it has the same name in another run.
class DecisionNames {
 public:
  explicit DecisionNames(const FlowGraph& graph) : graph_(graph) {
    for (const FlowGraph::Event& event : graph.events()) {
      const bytecode::Op op = graph.instructionOf(event).op;
      if (op != bytecode::Op::If && op != bytecode::Op::Call) continue;
      const std::uint64_t name = nameOf(event);
      names_[event.firstValue] = name;
      decisions_.try_emplace(name, event.firstValue);
    }
  }

  std::uint64_t nameOf(const FlowGraph::Event& event) const {
    const std::uint64_t before =
        event.control == ir::kNone ? 0 : names_.at(event.control) + (graph_.word(event.control) != 0 ? 1 : 2);
    return (std::rotl(before, 29) + event.pc) * 0x9E3779B97F4A7C15;
  }

  // The outermost decision behind `value` that went the other way in `twin`'s run: this run's, then that run's.
  std::optional<ValuePair> partingBehind(ValueId value, const DecisionNames& twin) const {
    std::optional<ValuePair> parting;
    for (ValueId own = graph_.eventOf(value).control; own != ir::kNone; own = graph_.eventOf(own).control) {
      const auto same = twin.decisions_.find(names_.at(own));
      if (same == twin.decisions_.end()) continue;
      if (graph_.word(own) != twin.graph_.word(same->second)) parting = {own, same->second};
      break;
    }
    return parting;
  }

 private:
  const FlowGraph& graph_;
  std::unordered_map<ValueId, std::uint64_t> names_;
  std::unordered_map<std::uint64_t, ValueId> decisions_;
};

class ErrorFollower {
 public:
  ErrorFollower(const FlowGraph& usual, const FlowGraph& other)
      : usual_(usual), other_(other), usualNames_(usual), otherNames_(other) {}

  std::vector<ErrorStep> follow(ValuePair end) const {
    std::vector<ErrorStep> path;
    // Bools and ints have no size of error, so what they magnify is charged to the operation that made them of floats.
    double after = 1;
    for (std::optional<ValuePair> at = aligned(end); at;) {
      const std::optional<ValuePair> source = sourceOf(*at);
      if (isFloat(*at)) after = errorOf(usual_, other_, *at);
      ErrorStep step{.value = *at};
      const bytecode::Op op = usual_.instructionOf(usual_.eventOf(at->usual)).op;
      if ((op == bytecode::Op::Apply || op == bytecode::Op::Texture) && (!source || isFloat(*source))) {
        const double before = source ? errorOf(usual_, other_, *source) : 0;
        step.growth = std::log2(std::max(after, kLeastError) / std::max(before, kLeastError));
        step.jumps = source && before < kErrorOfLastBits && jumps(*at, *source);
      }
      path.push_back(step);
      at = source ? aligned(*source) : std::nullopt;
    }
    return path;
  }

 private:
  bool isFloat(ValuePair value) const { return usual_.scalarOf(value.usual) == ir::Scalar::Float; }
  double distanceOf(ValuePair value) const {
    return std::abs(numberOf(usual_, value.usual) - numberOf(other_, value.other));
  }

  bool jumps(ValuePair result, ValuePair source) const {
    using enum Intrinsic;
    constexpr std::array kStepping{Floor, Ceil, Trunc, Round, RoundEven, Fract, Mod, Fmod, Remainder, Sign, Step};
    const bytecode::Instruction& instruction = usual_.instructionOf(usual_.eventOf(result.usual));
    if (instruction.op != bytecode::Op::Apply) return false;
    const Intrinsic intrinsic = usual_.program().signatures[instruction.index()].intrinsic;
    if (!isFloat(result)) return intrinsic != Bitcast;
    return std::isnan(distanceOf(result)) ||
           (std::ranges::count(kStepping, intrinsic) > 0 && distanceOf(result) > kLeastJump * distanceOf(source));
  }

  // The pair itself if both runs computed it at the same point, and else the decision at which they parted.
  std::optional<ValuePair> aligned(ValuePair value) const {
    if (usualNames_.nameOf(usual_.eventOf(value.usual)) == otherNames_.nameOf(other_.eventOf(value.other)))
      return value;
    return partingBehind(value);
  }

  std::optional<ValuePair> partingBehind(ValuePair value) const {
    if (const auto parting = usualNames_.partingBehind(value.usual, otherNames_)) return parting;
    const auto parting = otherNames_.partingBehind(value.other, usualNames_);
    return parting ? std::optional(ValuePair{parting->other, parting->usual}) : std::nullopt;
  }

  std::optional<ValuePair> sourceOf(ValuePair value) const {
    std::vector<ValueId> usual;
    std::vector<ValueId> other;
    usual_.appendSources(value.usual, usual);
    other_.appendSources(value.other, other);
    // Only one run has stored the variable that is loaded here.
    if (usual.size() != other.size())
      return partingBehind(usual.size() > other.size() ? ValuePair{usual[0], value.other}
                                                       : ValuePair{value.usual, other[0]});

    std::optional<ValuePair> worst;
    double worstError = 0;
    for (std::size_t i = 0; i < usual.size(); ++i) {
      const ValuePair source{usual[i], other[i]};
      const double error = errorOf(usual_, other_, source);
      const bool isPassedOn = usual_.word(source.usual) == usual_.word(value.usual) &&
                              other_.word(source.other) == other_.word(value.other);
      if (isPassedOn && error > 0) return source;  // As by min, whose other operand does not matter.
      if (error <= worstError) continue;
      worst = source;
      worstError = error;
    }
    return worst;
  }

  const FlowGraph& usual_;
  const FlowGraph& other_;
  DecisionNames usualNames_;
  DecisionNames otherNames_;
};

}  // namespace

double errorOf(const FlowGraph& usual, const FlowGraph& other, ValuePair value) {
  if (usual.word(value.usual) == other.word(value.other)) return 0;
  if (usual.scalarOf(value.usual) != ir::Scalar::Float) return 1;
  const double a = numberOf(usual, value.usual);
  const double b = numberOf(other, value.other);
  if (std::isnan(a) && std::isnan(b)) return 0;
  const double error = std::abs(a - b) / std::max({1.0, std::abs(a), std::abs(b)});
  return std::isnan(error) ? 1 : error;
}

std::vector<ErrorStep> pathOfError(const FlowGraph& usual, const FlowGraph& other, ValuePair end) {
  return ErrorFollower(usual, other).follow(end);
}

}  // namespace fragstep
