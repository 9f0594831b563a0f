#include "interpreter/engine/lowering/value_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep::lowering {

NodeId ValueBuilder::constant(ir::Word bits) { return leaf(NodeKind::Constant, bits); }

NodeId ValueBuilder::uniform(std::uint32_t word) { return leaf(NodeKind::Uniform, word); }

NodeId ValueBuilder::leaf(NodeKind kind, std::uint32_t word) {
  NodeId& known = lookUp({kNone, static_cast<std::uint32_t>(kind), word, 0});
  if (known == kNone) known = append({.kind = kind, .invariant = true, .a = word});
  return known;
}

NodeId ValueBuilder::apply(Primitive primitive, std::span<const NodeId> operands) {
  const Node node{.kind = NodeKind::Primitive, .code = static_cast<std::uint8_t>(primitive)};
  // A derivative depends on the mask as well as on its operand.
  if (readsQuad(primitive)) return append(node, operands);
  if (optimisations_.folding) {
    if (const auto simpler = fold(primitive, operands, *this)) return *simpler;
  }
  return share(node, operands);
}

NodeId ValueBuilder::share(Node node, std::span<const NodeId> operands) {
  node.invariant = optimisations_.hoisting &&
                   std::ranges::all_of(operands, [&](NodeId operand) { return graph_.nodes[operand].invariant; });
  if (!optimisations_.commonValues) return append(node, operands);

  Key key{static_cast<std::uint32_t>(node.kind) << 8U | node.code, 0, 0, 0};
  std::ranges::copy(operands, key.begin() + 1);
  if (node.kind == NodeKind::Primitive && commutes(node.primitive()) && key[1] > key[2]) std::swap(key[1], key[2]);
  NodeId& known = lookUp(key);
  if (known != kNone && !forgotten_[known]) return known;
  known = append(node, operands);
  if (!node.invariant) shared_.push_back(known);
  return known;
}

std::vector<NodeId> ValueBuilder::texture(const ir::TextureOp& op, std::span<const NodeId> operands) {
  const auto index = static_cast<std::uint32_t>(graph_.textureOps.size());
  graph_.textureOps.push_back(op);
  const NodeId access = append({.kind = NodeKind::Texture, .a = index, .b = op.resultSlots()}, operands);
  std::vector<NodeId> parts(op.resultSlots());
  for (NodeId& part : parts) part = append({.kind = NodeKind::Part}, {&access, 1});
  return parts;
}

NodeId ValueBuilder::append(Node node, std::span<const NodeId> operands) {
  if (graph_.nodes.size() + graph_.operandPool.size() / 4 >= limits::kOperations) {
    throw InputError("",
                     fmt::format("the shader needs more than the limit of {} scalar operations", limits::kOperations));
  }
  const NodeId id = graph_.size();
  node.loop = loop_;
  graph_.nodes.push_back(node);
  graph_.setOperands(id, operands);
  forgotten_.push_back(false);
  return id;
}

void ValueBuilder::forgetFrom(NodeId first) {
  for (; !shared_.empty() && shared_.back() >= first; shared_.pop_back()) forgotten_[shared_.back()] = true;
}

NodeId& ValueBuilder::lookUp(const Key& key) {
  const auto bucketFor = [&](const Key& wanted) -> Bucket& {
    std::uint64_t hash = 0;
    for (const std::uint32_t word : wanted) hash = (hash + word) * 0x9E3779B97F4A7C15;
    for (std::size_t index = hash >> 36;; ++index) {
      Bucket& bucket = buckets_[index & (buckets_.size() - 1)];
      if (bucket.node == kNone || bucket.key == wanted) return bucket;
    }
  };
  if (2 * usedBuckets_ >= buckets_.size()) {
    const std::size_t size = std::max<std::size_t>(1024, 4 * buckets_.size());
    for (const Bucket& old : std::exchange(buckets_, std::vector<Bucket>(size))) {
      if (old.node != kNone) bucketFor(old.key) = old;
    }
  }
  Bucket& bucket = bucketFor(key);
  if (bucket.node == kNone) ++usedBuckets_;
  bucket.key = key;
  return bucket.node;
}

}  // namespace fragstep::lowering
