#include "core/frontends/glsl/program/uniform_blocks.h"

#include <algorithm>
#include <string_view>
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
    const std::string_view name = item.name.text;
    return name == "std430" || name == "scalar" || name == "offset" || name == "align";
  });
}

}  // namespace

void noteDefaultBlockLayout(Context& context, const syntax::Declaration& declaration) {
  if (!declaration.qualifiers.has(syntax::Qualifier::Uniform)) return;
  context.blocksAreByRows = holdsMatricesByRows(declaration.qualifiers, context.blocksAreByRows);
}

void noteUniformBlock(Context& context, const syntax::Declaration& block, const ir::Type& type,
                      std::vector<ir::VariableId> variables) {
  if (type.isError() || variables.empty() || std::ranges::count(variables, ir::kNone) > 0) return;
  ir::UniformBlock listed{.type = type,
                          .variables = std::move(variables),
                          .hasInstance = !block.declarators.empty(),
                          .isStd140 = keepsToStd140(block.qualifiers)};
  const bool byRows = holdsMatricesByRows(block.qualifiers, context.blocksAreByRows);
  for (const syntax::Declaration* member : block.type.members) {
    listed.byRows.insert(listed.byRows.end(), member->declarators.size(),
                         holdsMatricesByRows(member->qualifiers, byRows));
    listed.isStd140 = listed.isStd140 && keepsToStd140(member->qualifiers);
  }
  context.module.uniformBlocks.push_back(std::move(listed));
}

}  // namespace fragstep::check
