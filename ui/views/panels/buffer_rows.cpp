#include "ui/views/panels/buffer_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/limits.h"
#include "interpreter/scene/settings.h"
#include "interpreter/trace/value_text.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/panels/number_fields.h"
#include "ui/views/panels/panel_parts.h"

namespace fragstep {
namespace {

// A buffer is as long as what it is given, so it is given all its elements: those that it has, then zeros.
void resizeBuffer(Workbench& bench, const UniformInfo& buffer, std::uint32_t length) {
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(buffer.type);
  std::vector<double> numbers(std::size_t{length} * buffer.type.element().slots());
  for (std::size_t slot = 0; slot < std::min(numbers.size(), scalars.size()); ++slot) {
    numbers[slot] = numberOf(scalars[slot], buffer.value[slot]);
  }
  bench.changeScene([name = buffer.name, numbers](Scene& scene) { setUniform(scene, name, numbers); });
}

}  // namespace

const std::vector<UniformInfo>& BufferRows::of(const Debugger& debugger) {
  const std::shared_ptr<const Player>& player = debugger.program().player();
  return buffers_.get(player, [&] {
    std::vector<UniformInfo> buffers;
    if (player) buffers = player->uniforms(debugger.program().run(), UniformDetail::WholeArrays);
    std::erase_if(buffers, [](const UniformInfo& uniform) {
      return !uniform.type.spelling().runtimeSized || uniform.type.slots() == 0;
    });
    return buffers;
  });
}

void BufferRows::draw(Workbench& bench, float nameWidth) {
  const std::vector<UniformInfo>& buffers = of(bench.debugger);
  if (!buffers.empty()) heading("Buffer lengths");
  ImGui::PushID("buffers");
  for (int index = 0; index < std::ssize(buffers); ++index) {
    const UniformInfo& buffer = buffers[index];
    const float left = ImGui::GetCursorPosX();
    ImGui::PushID(index);
    ImGui::AlignTextToFramePadding();
    label(fitText(buffer.name, nameWidth - scaled(4)));
    tooltip(fmt::format("{} {}\nDrag its number of elements, or click to type it.", buffer.type.name(), buffer.name));
    ImGui::SameLine(left + nameWidth);
    double length = buffer.type.length();
    if (editNumber(length, ir::Scalar::Uint, scaled(62))) {
      const std::uint32_t longest = limits::kTypeSlots / buffer.type.element().slots();
      resizeBuffer(bench, buffer, std::clamp(static_cast<std::uint32_t>(length), 1U, longest));
    }
    ImGui::PopID();
  }
  ImGui::PopID();
}

}  // namespace fragstep
