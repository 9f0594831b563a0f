#include "ui/shell/status_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/frontends/front_ends.h"
#include "core/support/counted.h"
#include "ui/model/draw_actions.h"
#include "ui/model/remedies.h"
#include "ui/shell/commands/keymap.h"
#include "ui/shell/commands/session_text.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {
namespace {

std::pair<std::string, ImU32> statusOf(Workbench& bench) {
  const Debugger& debugger = bench.debugger;
  const Palette& colours = palette();
  if (bench.status.notice()) {
    const Severity severity = bench.status.notice()->severity;
    return {bench.status.notice()->text, severity == Severity::Error
                                             ? colours.error
                                             : (severity == Severity::Warning ? colours.warning : colours.accent)};
  }
  if (bench.playback.playing()) return {"Playing. Click a pixel to pause there and debug it.", colours.text};
  const std::vector<Problem>& problems = debugger.program().problems();
  const auto errors = std::ranges::count(problems, Severity::Error, &Problem::severity);
  const bool broken = debugger.program().hasCompileErrors();
  if (broken || errors > 1) {
    return {fmt::format("The shader has {}.{}", counted(errors, "error"),
                        broken && debugger.picture().frame ? " The picture and values are from before." : ""),
            colours.error};
  }
  if (debugger.busy()) return {debugger.pixel() ? "Tracing…" : "Compiling…", colours.dimText};
  if (errors == 1) {
    const Problem& error = *std::ranges::find(problems, Severity::Error, &Problem::severity);
    return {problemLine(atPhysicalLine(error), windowRemedy), colours.error};
  }
  if (debugger.session() != nullptr) return {sessionStatus(*debugger.session()), colours.text};
  if (!debugger.hasScene()) return {"Open a shader, or start a new one.", colours.text};
  if (std::string reason = emptyPixelText(bench); !reason.empty()) return {std::move(reason), colours.warning};
  return {"Click a pixel of the picture to step through it.", colours.text};
}

// HLSL and WGSL have no host, so the language says more.
std::string titleOfPass(const CompiledPass& pass) {
  if (traitsOf(pass.language).notation == ir::Notation::Glsl) return pass.hostTitle;
  const bool isCompiledOutside = traitsOf(pass.module->language).machineLevel;
  return frontEndOf(pass.language).describe(*pass.module) + (isCompiledOutside ? " through SPIR-V" : "");
}

std::string factsOf(const Workbench& bench) {
  const Size size = bench.pictureSize();
  const std::shared_ptr<const Player>& player = bench.debugger.program().player();
  std::string text = player ? titleOfPass(player->pass(bench.debugger.program().run().pass))
                            : (bench.debugger.hasScene() || bench.debugger.session() == nullptr ? "" : "Trace");
  if (bench.debugger.scene().code.options.mediump16) text += "   16-bit mediump";
  if (size.pixels() > 0) text += fmt::format("   {}x{}", size.width, size.height);
  const std::string key = keyNameOf(commandCalled("shortcuts"), bench.settings.keys);
  return key.empty() ? text : fmt::format("{}   {} shortcuts", text, key);
}

}  // namespace

void drawStatusBar(Workbench& bench, ImRect rect) {
  const std::string facts = factsOf(bench);
  const float margin = scaled(12);
  const float top = std::round(rect.GetCenter().y - ImGui::GetTextLineHeight() / 2);
  const float factsLeft = rect.Max.x - margin - textSize(facts).x;
  drawText(ImGui::GetWindowDrawList(), {factsLeft, top}, palette().dimText, facts);
  const auto [text, colour] = statusOf(bench);
  const std::string shown = fitText(text, factsLeft - rect.Min.x - 2 * margin);
  ImGui::SetCursorScreenPos({rect.Min.x + margin, top});
  label(shown, colour);
  if (shown != text) tooltip(text);
  if (colour == palette().error && !bench.status.notice() && ImGui::IsItemClicked())
    bench.requests.showPanel.post("Messages");
}

}  // namespace fragstep
