#include <algorithm>
#include <vector>

#include "core/check/program/functions.h"
#include "core/support/limits.h"

namespace fragstep::check {

namespace {

class CallGraph {
 public:
  explicit CallGraph(Context& context) : context_(context), nodes_(context.module.functions.size() + 1) {
    for (const CallSite& call : context.calls) nodeOf(call.caller).calls.push_back(&call);
    for (const auto& [name, overloads] : context.functions) {
      for (const Overload& overload : overloads) nodeOf(overload.id).undefined = !overload.defined;
    }
  }

  // With `runs`, a call that is met has to have a definition.
  void visit(ir::FunctionId id, bool runs) {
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
      if (callee.undefined && runs) reportUndefined(*call);
      if (std::ssize(path_) <= limits::kCallDepth) visit(call->callee, runs);
      node.height = std::max(node.height, callee.height + 1);
      if (std::ssize(path_) + callee.height > limits::kCallDepth) reportDepth(*call);
    }
    path_.pop_back();
    node.state = State::Done;
  }

 private:
  enum class State : std::uint8_t { New, Open, Done };
  struct Node {
    std::vector<const CallSite*> calls;
    State state = State::New;
    int height = 1;
    bool undefined = false;
  };

  Node& nodeOf(ir::FunctionId id) { return id == ir::kNone ? nodes_.back() : nodes_[id]; }
  const std::string& nameOf(ir::FunctionId id) const { return context_.module.functions[id].name; }

  void reportRecursion(const CallSite& call) {
    if (context_.diagnostics.full()) return;
    std::string route;
    for (auto step = std::ranges::find(path_, call.callee); step != path_.end(); ++step) route += nameOf(*step) + " -> ";
    route += nameOf(call.callee);
    if (context_.dialect.isSksl() && call.caller != call.callee) {
      // Skia blames the function at which the cycle begins.
      const ir::Function& first = context_.module.functions[call.callee];
      context_.error(std::ranges::find(context_.functions[first.name], call.callee, &Overload::id)->name,
                     "recursion is not allowed: {}, by the call at {}", route, context_.module.sources.describe(call.span));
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
    if (!tooDeep_) context_.error(call.span, "calls are nested more than {} deep, which is the limit", limits::kCallDepth);
    tooDeep_ = true;
  }

  Context& context_;
  std::vector<Node> nodes_;  // The last stands for the globals' initialisers.
  std::vector<ir::FunctionId> path_;
  bool tooDeep_ = false;
};

}  // namespace

void checkCallGraph(Context& context, ir::FunctionId entry) {
  CallGraph graph(context);
  graph.visit(ir::kNone, true);
  graph.visit(entry, true);
  for (const CallSite& call : context.calls) graph.visit(call.caller, context.dialect.isSksl());
}

}  // namespace fragstep::check
