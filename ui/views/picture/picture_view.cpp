#include "ui/views/picture/picture_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "interpreter/scene/allowed_behaviours.h"
#include "interpreter/scene/capture/recorded_picture.h"
#include "interpreter/scene/pictures/picture.h"
#include "ui/model/draw_actions.h"
#include "ui/model/remedies.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/capture/draw_slider.h"
#include "ui/views/picture/output_choice.h"
#include "ui/views/picture/picture_marks.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

// A trace that was opened by itself knows the colours of its own quad only.
void drawTracedQuad(const Viewport& viewport, const Trace& trace) {
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    const LaneResult& result = trace.lanes[lane];
    if (!result.finished) continue;
    const ImRect cell = viewport.rectOf(trace.pixelOf(lane));
    const ImU32 colour = IM_COL32(toByte(result.colour[0]), toByte(result.colour[1]), toByte(result.colour[2]), 255);
    ImGui::GetWindowDrawList()->AddRectFilled(cell.Min, cell.Max, result.discarded ? kDiscardedMark : colour);
  }
}

std::string catchingUpText(const Workbench& bench, const RenderedPicture& picture) {
  return fmt::format("catching up to frame {}: {:.0f}%", bench.debugger.scene().view.frame, picture.progress * 100);
}

void setShaderMouse(Workbench& bench, Pixel pixel, bool pressed, bool held) {
  if (showsCapture(bench)) return;
  bench.changeScene([=](Scene& scene) {
    auto& [x, y, pressX, pressY] = scene.inputs.mouse;
    x = static_cast<float>(pixel.x);
    y = static_cast<float>(pixel.y);
    // Shadertoy's signs: z is positive while the button is down, and w only as it goes down.
    pressX = std::abs(pressed ? x : pressX) * (held ? 1.0F : -1.0F);
    pressY = pressed ? y : -std::abs(pressY);
  });
}

}  // namespace

void PictureView::reset() {
  shading_ = {};
  hint_.reset();
  viewport_.fit();
}

void PictureView::refresh(Workbench& bench) {
  Playback::Shown next = bench.playback.playing() ? bench.playback.shown() : Playback::Shown{};
  if (!next.picture.frame) {
    next = {bench.debugger.picture()};
    // After a pause, the last frame played is more recent than the picture from before the playback.
    const bool behind = next.picture.player != bench.debugger.program().player() || bench.debugger.busy();
    if (behind && !next.picture.error && next.picture.frame && !shown_.driver.empty()) next = shown_;
  }
  if (next.picture.player) {
    const CompiledPass& pass = next.picture.player->pass(next.picture.run.pass);
    shading_.alpha = pass.kind == PassKind::Image ? pass.alpha : AlphaMode::Ignored;
  }
  shown_ = std::move(next);
  recorded_.update(bench, shown_.picture);
  // Shading a big picture takes longer than a frame. One that is under way finishes, or playback would show nothing.
  takeShaded();
  if (shadeTask_.started() || (shown_.picture.frame == shadedFrame_ && shading_ == shadedWith_)) return;
  shadedFrame_ = shown_.picture.frame;
  shadedWith_ = shading_;
  shadeTask_ = bench.debugger.tasks().start([frame = shadedFrame_, shading = shading_](const std::stop_token&) {
    return frame ? shade(*frame, shading) : ShadedFrame{};
  });
  takeShaded();
}

void PictureView::takeShaded() {
  if (shadeTask_.result() == nullptr) return;
  shaded_ = std::move(*std::exchange(shadeTask_, {}).result());
  if (!shaded_.pixels.empty()) image_.upload(shaded_);
}

void PictureView::drawOptions(Workbench& bench) {
  const float labelWidth = scaled(64);
  const auto row = [&](std::string_view name) {
    ImGui::AlignTextToFramePadding();
    label(name, palette().dimText);
    ImGui::SameLine(labelWidth);
    ImGui::SetNextItemWidth(scaled(180));
  };
  if (offersOutputs(bench)) {
    row("Output");
    drawOutputChoice(bench, scaled(180));
  }
  row("Range");
  float range[] = {shading_.black, shading_.white};
  if (ImGui::DragFloat2("##range", range, std::max(std::abs(range[1] - range[0]), 1e-6F) / 200, 0, 0, "%.4g",
                        ImGuiSliderFlags_NoRoundToFormat)) {
    std::tie(shading_.black, shading_.white) = std::pair(range[0], range[1]);
  }
  tooltip("The values shown as black and as white");
  ImGui::SameLine();
  if (ImGui::Button("Auto") && shown_.picture.frame) fitRange(*shown_.picture.frame, shading_);
  ImGui::SameLine();
  if (ImGui::Button("0..1")) std::tie(shading_.black, shading_.white) = std::pair(0.0F, 1.0F);

  row("Size");
  ImGui::BeginDisabled(!bench.debugger.hasScene() || showsCapture(bench));
  ImGui::InputInt2("##size", typedSize_);
  if (ImGui::IsItemDeactivatedAfterEdit()) {
    bench.changeScene([size = Size{typedSize_[0], typedSize_[1]}](Scene& scene) {
      checkPictureSize(size, "");
      scene.inputs.size = size;
    });
  }
  if (showsCapture(bench)) tooltip("A captured frame keeps its size");
  ImGui::EndDisabled();
  ImGui::Checkbox("Pixel grid and values when zoomed in", &grid_);
  ImGui::Checkbox("Mark NaN, infinite and discarded pixels", &shading_.marks);
}

void PictureView::drawMeshControls(Workbench& bench) {
  if (!showsMesh(bench)) return;
  ImGui::SameLine(0, 0);
  if (iconButton("wireframe", Icon::Cube, "Wireframe", bench.view.wireframe ? palette().accent : palette().dimText)) {
    bench.view.wireframe = !bench.view.wireframe;
  }
  if (!orbit_.matters(bench)) return;
  ImGui::SameLine(0, 0);
  if (iconButton(
          "camera", Icon::Camera,
          "Reset the camera.\nDrag the picture to orbit, with Shift to slide, and turn the wheel to come closer.\n"
          "Ctrl with the wheel magnifies the picture instead.",
          bench.debugger.scene().inputs.camera == Camera() ? palette().dimText : palette().accent)) {
    bench.changeScene([](Scene& scene) { scene.inputs.camera = {}; });
  }
}

void PictureView::drawControls(Workbench& bench) {
  constexpr std::array kChannels{"RGB", "R", "G", "B", "A"};
  for (int channel = Shading::kAllChannels; channel < 4; ++channel) {
    const char* name = kChannels[channel + 1];
    if (toggleButton(name, name, shading_.channel == channel)) shading_.channel = channel;
    ImGui::SameLine(0, scaled(2));
  }
  const bool ranged = shading_.black != 0 || shading_.white != 1;
  ImGui::SameLine();
  if (iconButton("options", Icon::Sliders, "Range, size and marks", ranged ? palette().accent : palette().dimText)) {
    typedSize_[0] = bench.debugger.scene().inputs.size.width;
    typedSize_[1] = bench.debugger.scene().inputs.size.height;
    ImGui::OpenPopup("picture options");
  }
  if (ImGui::BeginPopup("picture options")) {
    drawOptions(bench);
    ImGui::EndPopup();
  }
  drawMeshControls(bench);
  const std::string zoom = fmt::format("{:.0f}%", viewport_.zoom() * 100);
  const float width =
      textSize(zoom).x + 2 * ImGui::GetStyle().FramePadding.x + ImGui::GetFrameHeight() + tabStripHeight() + scaled(2);
  ImGui::SameLine();
  if (const float room = ImGui::GetContentRegionAvail().x - width - scaled(4);
      offersOutputs(bench) && room > scaled(60)) {
    drawOutputChoice(bench, room);
    ImGui::SameLine();
  }
  if (ranged) {
    ImGui::AlignTextToFramePadding();
    label(fitText(fmt::format("{:.3g}..{:.3g}", shading_.black, shading_.white),
                  ImGui::GetContentRegionAvail().x - width),
          palette().accent);
  }
  ImGui::SameLine(ImGui::GetWindowWidth() - width);
  const bool close = viewport_.zoom() >= 16;
  if (toggleButton("zoom", zoom, false, close ? "Zoom to 100%" : "Zoom in on the pixel (or turn the wheel)")) {
    viewport_.zoomTo(close ? 1 : 24, viewport_.area().GetCenter());
    if (selected_) viewport_.centreOn(*selected_);
  }
  ImGui::SameLine(0, scaled(4));
  if (iconButton("fit", Icon::Fit, "Fit the picture", viewport_.fitted() ? palette().faintText : palette().text))
    viewport_.fit();
}

void PictureView::handlePointer(Workbench& bench) {
  const ImGuiIO& io = ImGui::GetIO();
  hovered_ = ImGui::IsItemHovered() ? viewport_.pixelAt(io.MousePos) : std::nullopt;
  if (const std::optional<Pixel> watched = hovered_ ? hovered_ : selected_) bench.debugger.refinePictureNear(*watched);
  const bool orbits = viewport_.fitted() && orbit_.matters(bench);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    if (orbits && !io.KeyCtrl) {
      orbit_.turnWheel(bench, io.MouseWheel);
    } else {
      viewport_.zoomTo(viewport_.zoom() * std::pow(1.35F, io.MouseWheel), io.MousePos);
    }
  }
  if (ImGui::IsItemActivated()) dragged_ = false;
  const bool middle = ImGui::IsMouseDown(ImGuiMouseButton_Middle);
  if (ImGui::IsItemActive() && (ImGui::IsMouseDragging(ImGuiMouseButton_Left) || middle)) {
    dragged_ = true;
    if (orbits) orbit_.drag(bench, viewport_, io.MouseDelta, middle || io.KeyShift);
    if (!viewport_.fitted()) viewport_.pan(io.MouseDelta);
  }
  orbit_.update(bench, ImGui::IsItemActive());
  if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && hovered_ &&
      (!dragged_ || (viewport_.fitted() && !orbits))) {
    bench.selectPixel(*hovered_);
  }
  const bool pressed = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  const bool held = ImGui::IsMouseDown(ImGuiMouseButton_Right);
  const bool moved = io.MouseDelta.x != 0 || io.MouseDelta.y != 0;
  if ((ImGui::IsItemActive() && held && (pressed || moved)) ||
      (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Right))) {
    setShaderMouse(bench, viewport_.pixelNearest(io.MousePos), pressed, held);
  }
}

void PictureView::drawCounts(Workbench& bench) const {
  if (!shading_.marks || !shown_.picture.exact) return;
  ImVec2 anchor = viewport_.area().Min + ImVec2(scaled(5), scaled(5));
  for (const auto& [count, name, first, colour] :
       {std::tuple{shaded_.nan, "NaN", shaded_.firstNan, IM_COL32(255, 120, 235, 255)},
        {shaded_.infinite, "infinite", shaded_.firstInfinite, kInfiniteMark},
        {shaded_.discarded, "discarded", shaded_.firstDiscarded, kPlateInk}}) {
    if (count == 0) continue;
    const ImRect plate = drawPlate(anchor, {0, 0}, fmt::format("{} {}", grouped(count), name), colour);
    ImGui::SetCursorScreenPos(plate.Min);
    if (hitArea(name, plate.GetSize())) bench.selectPixel(first);
    tooltip("Debug the first of these pixels");
    anchor.x = plate.Max.x + scaled(4);
  }
}

void PictureView::drawBackend(const Workbench& bench) const {
  const RenderedPicture& picture = shown_.picture;
  std::string text = "interpreter";
  std::string tip =
      fmt::format("The same code that you step through drew this, bit for bit, in {:.0f} ms.", picture.seconds * 1000);
  ImU32 ink = kPlateInk;
  if (!shown_.driver.empty()) {
    text = "OpenGL";
    tip = fmt::format("Played by {}. Pause to get the interpreter's exact picture.", shown_.driver);
  } else if (bench.playback.playing()) {
    tip = "The OpenGL driver cannot play this: " + shown_.refusal;
  } else if (picture.error || (bench.debugger.program().compiled() && !bench.debugger.program().compiled()->ok())) {
    text = "last good picture";
    tip = bench.debugger.program().hasCompileErrors() ? "The shader has errors."
                                                      : placedMessage(atPhysicalLine(*picture.error), windowRemedy);
    ink = kPlateWarning;
  } else if (picture.catchingUp) {
    text = fmt::format("frame {} · {}", picture.run.frame, catchingUpText(bench, picture));
    tip = "Buffers run every earlier frame first. Until then, this is the picture from before.";
    ink = kPlateWarning;
  } else if (picture.player != bench.debugger.program().player() && showsMesh(bench)) {
    text = "drawing…";
    tip = "Until the interpreter has drawn every triangle, this is the picture from before.";
    ink = kPlateWarning;
  } else if (!picture.exact || picture.progress < 1) {
    text = fmt::format("refining {:.0f}%", picture.progress * 100);
    tip = "A coarse preview, until the interpreter has run every pixel.";
    ink = kPlateWarning;
  }
  if (picture.player->scene().inputs.standIns) {
    text = "stand-ins · " + text;
    tip += "\nUnset lights, colours and textures have stand-in values, which the Uniforms and Textures panels mark.";
    ink = kPlateWarning;
  }
  if (const Behaviours& behaviours = picture.player->scene().code.options.behaviours; behaviours.any()) {
    text = titlesOf(behaviours) + " · " + text;
    tip += "\nThis is what another GPU may draw. The Other GPUs panel flips back.";
    ink = kPlateWarning;
  }
  if (picture.player->compiled()->passes.size() > 1 && !showsRecordedScreen(*picture.player))
    text = picture.player->pass(picture.run.pass).name + " · " + text;
  const ImRect plate = drawPlate(viewport_.area().Max - ImVec2(scaled(5), scaled(5)), {1, 1}, text, ink);
  if (ImGui::IsWindowHovered() && plate.Contains(ImGui::GetMousePos())) showTooltip(tip);
}

void PictureView::drawCanvas(Workbench& bench, ImRect area, const Overlays& overlays) {
  const Frame* frame = shown_.picture.frame.get();
  const DebugSession* session = bench.debugger.session();
  const bool traceOnly = !bench.debugger.hasScene() && session != nullptr;
  const std::optional<Pixel> selected = bench.debugger.pixel();
  Size size = frame != nullptr ? frame->size : bench.pictureSize();
  if (traceOnly && size.pixels() == 0)
    size = {(session->cursor().pixel().x | 1) + 1, (session->cursor().pixel().y | 1) + 1};
  viewport_.place(area, size, bench.origin());
  if (traceOnly && viewport_.fitted()) {
    viewport_.zoomTo(area.GetHeight() / 3.5F, area.GetCenter());
    ImRect quad = viewport_.rectOf(session->trace().pixelOf(0));
    quad.Add(viewport_.rectOf(session->trace().pixelOf(kQuadLanes - 1)));
    viewport_.pan(area.GetCenter() - quad.GetCenter());
  }
  if (const std::optional<float> factor = bench.requests.zoomPicture.take()) {
    if (*factor > 0) viewport_.zoomTo(viewport_.zoom() * *factor, area.GetCenter());
    if (*factor > 0 && selected) viewport_.centreOn(*selected);
    if (*factor == 0) viewport_.fit();
  }
  if (selected && selected != selected_) viewport_.reveal(*selected);
  selected_ = selected;

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(area.Min, area.Max, faded(palette().window, 0.6F));
  ImGui::PushClipRect(area.Min, area.Max, true);
  if (frame != nullptr && !shaded_.pixels.empty()) image_.draw(viewport_);
  if (traceOnly && !session->trace().invocation.isVertex()) drawTracedQuad(viewport_, session->trace());
  bench.view.pictureCovered = false;
  if (bench.view.wireframe && showsMesh(bench) && !bench.playback.playing()) wireframe_.draw(bench, viewport_);
  overlays(viewport_);
  const bool showsOutput = shown_.picture.exact && !bench.view.pictureCovered;
  if (showsOutput) recorded_.drawMarks(viewport_);
  if (grid_) drawPixelGrid(viewport_);
  if (grid_ && frame != nullptr && showsOutput) drawPixelValues(viewport_, *frame);
  if (shading_.marks && showsOutput) drawNanSpots(viewport_, shaded_);
  if (selected) {
    drawQuadOutline(viewport_, *selected);
    drawPixelMarker(viewport_, *selected, IM_COL32(255, 208, 89, 255));
  }
  if (frame != nullptr) {
    if (showsOutput) drawCounts(bench);
    if (showsOutput) recorded_.drawCount(viewport_);
    drawBackend(bench);
  } else {
    const bool working = bench.debugger.busy() || (bench.debugger.program().player() && !shown_.picture.error);
    const std::string rendering = shown_.picture.catchingUp ? catchingUpText(bench, shown_.picture) : "Rendering…";
    const char* reason =
        traceOnly ? "A trace holds only its own pixels" : (working ? rendering.c_str() : "No picture: see Messages");
    drawPlate(traceOnly ? ImVec2(area.GetCenter().x, area.Max.y - scaled(16)) : area.GetCenter(), {0.5F, 0.5F}, reason,
              kPlateInk);
  }
  ImGui::PopClipRect();

  ImGui::SetCursorScreenPos(area.Min);
  ImGui::InvisibleButton(
      "canvas", area.GetSize(),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  handlePointer(bench);
}

void PictureView::drawReadout(const Workbench& bench) const {
  const std::optional<Pixel> pixel = hovered_ ? hovered_ : selected_;
  const Frame* frame = shown_.picture.frame.get();
  const DebugSession* session = bench.debugger.session();
  LaneResult result;
  if (pixel && frame != nullptr && pixel->within(frame->size) && (shown_.picture.exact || !shown_.driver.empty())) {
    result = {true, true, frame->discarded[frame->indexOf(*pixel)] != 0, frame->at(*pixel)};
  } else if (session != nullptr && frame == nullptr && !session->trace().invocation.isVertex() &&
             pixel == session->cursor().pixel()) {
    result = session->trace().lanes[session->cursor().lane()];
  }
  if (!pixel) return fittedLabel("Click a pixel to debug it, or choose one with the arrow keys", palette().dimText);
  const UseFace code(Face::Code);
  label(fmt::format("{},{}", pixel->x, pixel->y), hovered_ ? palette().text : palette().dimText);
  if (!result.finished) return;
  ImGui::SameLine();
  if (result.discarded) return label("discarded", palette().dimText);
  const NamedValue colour = colourValue(result.colour);
  swatch(result.colour);
  ImGui::SameLine(0, scaled(4));
  const std::string fitted =
      fitValue(colour, bench.view.radix, charactersIn(ImGui::GetContentRegionAvail().x - scaled(8)));
  fittedLabel(fitted, colour.hasNan() ? palette().nan : palette().text);
  tooltip(colour.text(bench.view.radix));
}

void PictureView::draw(Workbench& bench, const Overlays& overlays) {
  refresh(bench);
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 size = ImGui::GetWindowSize();
  const float bar = ImGui::GetFrameHeight() + scaled(6);
  const float line = ImGui::GetTextLineHeight() + scaled(2);
  const float readout = (showsCapture(bench) ? 2 * line : line) + scaled(8);
  const float bottom = std::max(size.y - bar - readout, bar + 1);
  drawTabStripBackground();
  ImGui::SetCursorPos({scaled(4), scaled(3)});
  drawControls(bench);
  ImGui::SetCursorPos({scaled(4), bar + scaled(3)});
  const float top = hint_.draw(bench) ? std::min(2 * bar, bottom - 1) : bar;
  drawCanvas(bench, {corner + ImVec2(0, top), corner + ImVec2(size.x, bottom)}, overlays);
  ImGui::SetCursorPos({scaled(10), bottom + scaled(6)});
  drawReadout(bench);
  ImGui::SetCursorPos({scaled(10), bottom + line + scaled(6)});
  recorded_.drawReadout(bench, hovered_ ? hovered_ : selected_);
  ImGui::SetCursorPos({scaled(4), bottom + readout + scaled(1)});
  showsCapture(bench) ? drawDrawSlider(bench) : transport_.draw(bench, shown_.picture);
}

}  // namespace fragstep
