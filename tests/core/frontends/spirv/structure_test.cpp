#include "core/frontends/spirv/cfg/structure.h"

#include <algorithm>
#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace fragstep::cfg {
namespace {

Graph graphWith(const std::vector<std::vector<NodeId>>& successors) {
  Graph graph;
  for (const std::vector<NodeId>& next : successors) graph.push_back({next});
  return graph;
}

Items nestedItems(const Graph& graph) {
  const Dominance dominance(graph);
  return nest(graph, dominance, findLoops(graph, dominance));
}

std::string cleanedText(const Graph& graph) {
  Items items = nestedItems(graph);
  cleanUp(items);
  return describe(items);
}

std::string structuredText(const Graph& graph) { return describe(structurize(graph, Dominance(graph))); }

}  // namespace

TEST_CASE("blocks are ordered with true arms first, and unreachable ones are left out", "[spirv][cfg]") {
  const Dominance dominance(graphWith({{3, 2}, {}, {1}, {1}, {1}}));
  CHECK(std::vector(dominance.order().begin(), dominance.order().end()) == std::vector<NodeId>{0, 3, 2, 1});
  CHECK(dominance.forwardPredecessors(1).size() == 2);
}

TEST_CASE("a merge is dominated by its branch and by neither arm", "[spirv][cfg]") {
  const Dominance dominance(graphWith({{1}, {2, 3}, {4}, {4}, {1, 5}, {}}));
  CHECK(dominance.immediate(4) == 1);
  CHECK(dominance.immediate(5) == 4);
  CHECK(dominance.dominates(1, 5));
  CHECK_FALSE(dominance.dominates(2, 4));
  CHECK_FALSE(dominance.dominates(4, 1));
  CHECK(dominance.isBackEdge(4, 1));
}

TEST_CASE("a loop with two entries is refused as irreducible", "[spirv][cfg]") {
  CHECK_THROWS_AS(Dominance(graphWith({{1, 2}, {2, 3}, {1}, {}})), FlowError);
}

TEST_CASE("a loop holds its cycles, and with a hint the paths that leave it", "[spirv][cfg]") {
  // 1: while (a) { 2: if (b) { 3: break; } 4: do {} while (c); 5 } 6
  Graph graph = graphWith({{1}, {2, 6}, {3, 4}, {6}, {4, 5}, {1}, {}});
  CHECK(findLoops(graph, Dominance(graph)).around == std::vector<NodeId>{kNoNode, kNoNode, 1, kNoNode, 1, 1, kNoNode});
  graph[1].loopMerge = 6;
  CHECK(findLoops(graph, Dominance(graph)).around == std::vector<NodeId>{kNoNode, kNoNode, 1, 1, 1, 1, kNoNode});
  CHECK(structuredText(graph) ==
        "0 loop { 1 if { } else { break } 2 if { 3 break } loop { 4 if { } else { break } } 5 } 6");
}

TEST_CASE("nesting puts a block before each merge, and the clean-up removes the needless ones", "[spirv][cfg]") {
  const Graph diamond = graphWith({{1, 2}, {3}, {3}, {}});
  CHECK(describe(nestedItems(diamond)) == "0 block { if { 1 goto 3 } 2 goto 3 } 3");
  CHECK(cleanedText(diamond) == "0 if { 1 } else { 2 } 3");

  // Node 3 is reached from both arms, so no plain `if` can hold it.
  const Graph crossing = graphWith({{1, 2}, {3, 4}, {3}, {4}, {}});
  CHECK(cleanedText(crossing) == "0 block { if { 1 if { } else { goto 4 } } else { 2 } 3 } 4");
  CHECK(structuredText(crossing) == "0 block { if { 1 if { } else { break } } else { 2 } 3 } 4");
}

TEST_CASE("lanes meet again after a loop, even where one branch alone leads there", "[spirv][cfg]") {
  CHECK(structuredText(graphWith({{1}, {2, 3}, {1}, {}})) == "0 loop { 1 if { } else { break } 2 } 3");
}

TEST_CASE("a jump out of two loops is handed on", "[spirv][cfg]") {
  const Graph graph = graphWith({{1}, {2}, {5, 3}, {2, 4}, {1}, {}});
  CHECK(cleanedText(graph) == "0 loop { 1 loop { 2 if { goto 5 } 3 if { } else { goto 4 } } 4 } 5");
  CHECK(structuredText(graph) ==
        "0 loop { 1 loop { 2 if { set 5 break } 3 if { } else { break } } pending 5 { arrive break } 4 } 5");
}

TEST_CASE("thousands of early returns stay flat", "[spirv][cfg]") {
  constexpr NodeId kTests = 5000;
  Graph graph(2 * kTests + 1);
  for (NodeId node = 0; node < 2 * kTests; node += 2) graph[node].successors = {node + 1, node + 2};
  const Items items = structurize(graph, Dominance(graph));
  CHECK(std::ranges::count(items, Item::Kind::If, &Item::kind) == kTests);
}

TEST_CASE("loops that nest past the limit are refused", "[spirv][cfg]") {
  constexpr NodeId kLoops = 300;
  Graph graph(2 * kLoops + 1);
  for (NodeId node = 0; node < 2 * kLoops; ++node) graph[node].successors = {node + 1};
  for (NodeId loop = 0; loop < kLoops; ++loop) graph[2 * kLoops - 1 - loop].successors.push_back(loop);
  CHECK_THROWS_WITH(structuredText(graph), "loops nest past the limit of 256");
}

}  // namespace fragstep::cfg
