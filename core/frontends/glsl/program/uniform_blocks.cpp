#include "core/frontends/glsl/program/uniform_blocks.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace fragstep::check {
namespace {

bool holdsMatricesByRows(const syntax::Qualifiers& qualifiers, bool inherited) {
  for (const syntax::LayoutItem& item : qualifiers.layout) {
    if (item.name.text == "row_major" || item.name.text == "column_major") inherited = item.name.text == "row_major";
  }
  return inherited;
}

// Drivers lay out `shared` and `packed` blocks as std140 too.
bool keepsToStd140(const syntax::Qualifiers& qualifiers) {
  return std::ranges::none_of(qualifiers.layout, [](const syntax::LayoutItem& item) {
    return item.name.text == "std430" || item.name.text == "scalar";
  });
}

}  // namespace

void noteDefaultBlockLayout(Context& context, const syntax::Declaration& declaration) {
  if (!declaration.qualifiers.has(syntax::Qualifier::Uniform)) return;
  context.blocksAreByRows = holdsMatricesByRows(declaration.qualifiers, context.blocksAreByRows);
}

void noteUniformBlock(Context& context, const syntax::Declaration& block, const ir::Type& type, const Layout& layout,
                      std::vector<ir::VariableId> variables) {
  if (type.isError() || variables.empty() || std::ranges::count(variables, ir::kNone) > 0) return;
  ir::UniformBlock listed{.type = type,
                          .variables = std::move(variables),
                          .hasInstance = !block.declarators.empty(),
                          .isStd140 = keepsToStd140(block.qualifiers)};
  const bool byRows = holdsMatricesByRows(block.qualifiers, context.blocksAreByRows);
  for (const syntax::Declaration* member : block.type.members) {
    const Layout own = layoutOfBlockMember(context, *member);
    for (std::size_t index = 0; index < member->declarators.size(); ++index) {
      listed.members.push_back({.byRows = holdsMatricesByRows(member->qualifiers, byRows),
                                .offset = index == 0 ? own.offset : std::nullopt,
                                .align = own.align.value_or(layout.align.value_or(0))});
    }
  }
  context.module.uniformBlocks.push_back(std::move(listed));
}

}  // namespace fragstep::check
