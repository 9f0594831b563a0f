#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/why/pixel_source.h"
#include "interpreter/analysis/why/vertex_source.h"
#include "interpreter/trace/trace.h"

namespace fragstep {

// What a node is made from.
struct WhyGroup {
  std::vector<FlowGraph::ValueId> values;  // All from the same event.
  std::vector<SkippedStore> skipped;       // What could have replaced the values before they were used.

  bool operator<(const WhyGroup& other) const {
    return std::tie(values, skipped) < std::tie(other.values, other.skipped);
  }
};

struct WhyNode {
  enum class Kind : std::uint8_t {
    Result,
    Variable,
    Uniform,
    Input,
    Unset,
    Branch,
    Sample,
    Discard,
    Skipped,
    Corner,  // What one vertex gave to an interpolated input.
    Blend,   // A pixel after one of several fragments that were blended.
    Clear,   // A pixel before any fragment.
  };

  Kind kind = Kind::Result;
  // Of the part of the variable that mattered; or the text of a condition, a sample or a skipped assignment.
  std::string name;
  std::string value;
  std::string remark;           // What a value without a statement is, such as "uniform" or "corner 1, weight 0.25".
  std::optional<float> weight;  // Of a corner.
  bool hasNan = false;
  TextPlace place;  // Of the statement; none for what comes from outside the shader.
  std::string statement;
  StepPlace step;                            // For a skipped assignment, the step of the test that skipped it.
  std::string writer;                        // For a sample of a buffer, such as "Buffer A, frame 2, pixel 3,4".
  std::optional<SampleFootprint> footprint;  // For a sample.

  std::size_t depth = 0;
  bool expanded = false;
  bool mayHaveOperands = false;
  std::vector<std::size_t> operands;  // Filled in once the node is expanded.
  std::size_t operandsLeftOut = 0;
  std::optional<std::size_t> sameAs;  // An earlier node for the same values.

  std::shared_ptr<const FlowGraph> graph;  // Null for a Clear.
  std::vector<FlowGraph::ValueId> values;  // As in WhyGroup; for a skipped assignment, the decision.
  std::vector<SkippedStore> skipped;
  std::vector<VertexOutput> interpolated;  // What an input is made from.
  std::optional<PixelChannels> blended;
};
std::string_view nameOf(WhyNode::Kind kind);

// The operation that made a NaN, or else an infinity, from operands that were not.
struct NanOrigin {
  bool isNan = true;
  bool reachesTarget = true;  // False if something such as a clamp hid the NaN on the way.
  StepPlace step;
  TextPlace place;
  std::string text;      // The operation's source text.
  std::string operands;  // The operation with its operands' values.
};

// Why a value of one invocation is what it is: a tree that grows on demand, and the lines that mattered. Cheap to copy.
class Explanation {
 public:
  using Lines = std::map<std::string, std::set<int>>;  // By file.

  // Throws InputError where the invocation does not reach the target. A pixel stands for AnalysedRun::fragmentAt.
  Explanation(const std::shared_ptr<const AnalysedRun>& subject, const Invocation& invocation, const WhyTarget& target,
              const AnalysisOptions& options);
  Explanation(const std::shared_ptr<const AnalysedRun>& subject, Pixel pixel, const WhyTarget& target,
              const AnalysisOptions& options);

  const std::vector<WhyNode>& nodes() const { return nodes_; }  // The first node is the root.
  // All that the target depends on in its own run, and in the other runs that the tree has entered.
  const Lines& lines() const { return lines_; }
  const Lines& ownLines() const { return ownLines_; }
  const Lines& skippedLines() const { return skippedLines_; }  // Of the skipped assignments in the tree so far.

  void expand(std::size_t node, const AnalysisOptions& options);  // A sample of a buffer plays the pass that wrote it.
  struct Bounds {
    std::size_t depth = 12;
    std::size_t nodes = 120;
    std::size_t texels = 4;  // Samples that are followed into other runs.
  };
  void grow(const Bounds& bounds, const AnalysisOptions& options);  // Breadth first; repeated nodes stay collapsed.

  bool involvesNan() const { return involvesNan_; }  // A NaN or an infinity, anywhere in the target's own run.
  std::optional<NanOrigin> followNan(const AnalysisOptions& options) const;
  // Expands the nodes from the root towards that origin, and lists them. A very long path stops short.
  std::vector<std::size_t> openPathToNan(const AnalysisOptions& options);

 private:
  std::size_t addNode(const std::shared_ptr<const FlowGraph>& graph, WhyGroup group, std::size_t depth);
  void addOperands(std::size_t node, const std::shared_ptr<const FlowGraph>& graph, std::vector<WhyGroup> groups);
  void addSkipped(std::size_t node);
  void addValues(std::size_t node, const GraphValues& source, const AnalysisOptions& options);
  std::size_t adoptNode(std::size_t parent, WhyNode node);
  bool beginAtPixel(const AnalysisOptions& options);  // False if the fragment's output is all there is to the pixel.
  void addPixel(std::size_t node, const PixelChannels& asked, std::string_view name, const AnalysisOptions& options);
  void addCorners(std::size_t node, const AnalysisOptions& options);
  void addTexel(std::size_t node, const AnalysisOptions& options);
  bool addLines(const FlowGraph& graph, std::span<const FlowGraph::ValueId> values, const std::stop_token& stop);

  std::vector<WhyNode> nodes_;
  std::map<std::pair<const FlowGraph*, WhyGroup>, std::size_t> firstNodes_;
  std::map<const FlowGraph*, std::shared_ptr<const CornerGraphs>> corners_;  // By fragment.
  std::shared_ptr<const FlowGraph> graph_;
  Lines lines_;
  Lines ownLines_;
  Lines skippedLines_;
  bool involvesNan_ = false;
};

// A variable as a debugger shows it at `position`.
WhyTarget targetAt(const Trace& trace, int lane, Position position, const VariablePart& part);

// The statement that an event is part of, or the event's own text if it is outside all statements.
Span statementSpanOf(const FlowGraph& graph, const FlowGraph::Event& event);
// Calls `visit` once for `values` and all that they depend on through data or branches, the latest first.
void forEachInSlice(const FlowGraph& graph, std::span<const FlowGraph::ValueId> values, const std::stop_token& stop,
                    const std::function<void(FlowGraph::ValueId, const FlowGraph::Event&)>& visit);
NamedPart describeOutput(const FlowGraph& graph, std::span<const FlowGraph::ValueId> values);  // Of one Output op.
bool isNonFinite(const FlowGraph& graph, FlowGraph::ValueId value);

}  // namespace fragstep
