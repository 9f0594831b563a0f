#include "core/frontends/common/checking/call_graph.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace fragstep {
namespace {

class CallGraph {
 public:
  CallGraph(Checker& context, std::span<const Overload> functions, const CallRules& rules)
      : context_(context), rules_(rules), nodes_(context.module.functions.size() + 1) {
    for (const CallSite& call : context.calls) nodeOf(call.caller).calls.push_back(&call);
    for (const Overload& overload : functions) {
      nodeOf(overload.id).undefined = !overload.defined;
      nodeOf(overload.id).name = overload.name;
    }
  }

  // As for a linker, a call that can never run needs no definition, unless the rules say otherwise.
  void requireDefinitions(ir::FunctionId entry) {
    std::vector<ir::FunctionId> waiting{ir::kNone, entry};
    if (rules_.definesEveryCallee) {
      for (const CallSite& call : context_.calls) waiting.push_back(call.caller);
    }
    while (!waiting.empty()) {
      Node& node = nodeOf(waiting.back());
      waiting.pop_back();
      if (std::exchange(node.reached, true)) continue;
      for (const CallSite* call : node.calls) {
        if (!call->mayRun && !rules_.definesEveryCallee) continue;
        if (nodeOf(call->callee).undefined) reportUndefined(*call);
        waiting.push_back(call->callee);
      }
    }
  }

  void visit(ir::FunctionId id) {
    Node& node = nodeOf(id);
    if (node.state != State::New) return;
    node.state = State::Open;
    path_.push_back(id);
    for (const CallSite* call : node.calls) {
      Node& callee = nodeOf(call->callee);
      if (callee.state == State::Open) {
        reportRecursion(*call);
        continue;
      }

      if (std::ssize(path_) <= deepest()) visit(call->callee);
      node.height = std::max(node.height, callee.height + 1);
      if (std::ssize(path_) + callee.height > deepest()) reportDepth(*call);
    }
    path_.pop_back();
    node.state = State::Done;
  }

 private:
  enum class State : std::uint8_t { New, Open, Done };
  struct Node {
    std::vector<const CallSite*> calls;
    Span name;
    State state = State::New;
    int height = 1;
    bool undefined = false;
    bool reached = false;
  };

  int deepest() const { return rules_.depth; }
  Node& nodeOf(ir::FunctionId id) { return id == ir::kNone ? nodes_.back() : nodes_[id]; }
  const std::string& nameOf(ir::FunctionId id) const { return context_.module.functions[id].name; }

  void reportRecursion(const CallSite& call) {
    if (context_.diagnostics.full()) return;
    std::string route;
    for (auto step = std::ranges::find(path_, call.callee); step != path_.end(); ++step)
      route += nameOf(*step) + " -> ";
    route += nameOf(call.callee);
    if (rules_.blamesStartOfRecursion && call.caller != call.callee) {
      const Span first = nodeOf(call.callee).name;  // A function that was defined twice may have none.
      context_.error(first.valid() ? first : call.span, "recursion is not allowed: {}, by the call at {}", route,
                     context_.module.sources.describe(call.span));
    } else {
      context_.error(call.span, "recursion is not allowed: {}", route);
    }
  }

  void reportUndefined(const CallSite& call) {
    nodeOf(call.callee).undefined = false;
    if (context_.damaged || context_.shouldStop()) return;
    const ir::Function& callee = context_.module.functions[call.callee];
    context_.error(call.span, "'{}' is declared but never defined", callee.declaration);
  }

  void reportDepth(const CallSite& call) {
    if (!tooDeep_) context_.error(call.span, "calls are nested more than {} deep, which is the limit", deepest());
    tooDeep_ = true;
  }

  Checker& context_;
  const CallRules& rules_;
  std::vector<Node> nodes_;  // The last node stands for the globals' initialisers.
  std::vector<ir::FunctionId> path_;
  bool tooDeep_ = false;
};

}  // namespace

void checkCalls(Checker& checker, std::span<const Overload> functions, ir::FunctionId entry, const CallRules& rules) {
  CallGraph graph(checker, functions, rules);
  graph.requireDefinitions(entry);
  graph.visit(entry);
  for (const CallSite& call : checker.calls) graph.visit(call.caller);
}

}  // namespace fragstep
