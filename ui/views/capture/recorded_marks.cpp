#include "ui/views/capture/recorded_marks.h"

#include <fmt/format.h>

#include <utility>

#include "interpreter/analysis/compare/compare.h"
#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/capture/recorded_picture.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/picture/picture_marks.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

constexpr float kRoundingOfDrivers = 2.5F / 255;
constexpr ImU32 kDiffersMark = IM_COL32(255, 140, 0, 255);

const Frame* recordedPictureFor(const RenderedPicture& picture) {
  if (!picture.frame || !picture.exact || !showsRecordedScreen(*picture.player)) return nullptr;
  const std::optional<Frame>& recorded = picture.player->scene().capture->picture;
  return recorded && recorded->size == picture.frame->size ? &*recorded : nullptr;
}

}  // namespace

void RecordedMarks::update(Workbench& bench, const RenderedPicture& picture) {
  if (picture.frame != compared_.frame) {
    compared_ = picture;
    recorded_ = recordedPictureFor(picture);
    differences_.reset();
    task_ = {};
    if (recorded_ == nullptr) return;
    task_ = bench.debugger.tasks().start([picture, recorded = recorded_](const std::stop_token&) {
      const FrameComparison comparison =
          compareFrames(*picture.frame, *recorded, picture.player->pass(picture.run.pass), {},
                        {.tolerance = kRoundingOfDrivers, .worstPixels = 0});
      Differences found{{comparison.size}, comparison.differing};
      for (const float difference : comparison.differences)
        found.marks.pixels.push_back(difference > kRoundingOfDrivers ? kDiffersMark : faded(kDiffersMark, 0));
      return found;
    });
  }
  if (task_.result() == nullptr) return;
  differences_ = std::move(*std::exchange(task_, {}).result());
  image_.upload(differences_->marks);
}

void RecordedMarks::drawMarks(const Viewport& viewport) const {
  if (differences_ && marksAll_) image_.draw(viewport);
}

void RecordedMarks::drawCount(const Viewport& viewport) {
  if (!differences_ || differences_->count == 0) return;
  const std::string text =
      fmt::format("{} differ{}", grouped(differences_->count), differences_->count == 1 ? "s" : "");
  const ImVec2 corner(viewport.area().Max.x - scaled(5), viewport.area().Min.y + scaled(5));
  const ImRect plate = drawPlate(corner, {1, 0}, text, marksAll_ ? kDiffersMark : kPlateWarning);
  ImGui::SetCursorScreenPos(plate.Min);
  if (hitArea("differences", plate.GetSize())) marksAll_ = !marksAll_;
  tooltip(fmt::format("Pixels that are more than 2 levels in 255 from the program's own picture.\nClick to {} them.",
                      marksAll_ ? "unmark" : "mark"));
}

void RecordedMarks::drawReadout(const Workbench& bench, std::optional<Pixel> pixel) const {
  if (!differences_ || !pixel || !pixel->within(recorded_->size)) return;
  if (differences_->marks.pixels[recorded_->indexOf(*pixel)] != kDiffersMark)
    return fittedLabel("The program's own picture agrees", palette().dimText);
  label("Recorded", palette().warning);
  tooltip("The captured program's driver drew this colour, and the replay draws the one above");
  ImGui::SameLine();
  const UseFace code(Face::Code);
  swatch(recorded_->at(*pixel));
  ImGui::SameLine(0, scaled(4));
  const NamedValue colour = colourValue(recorded_->at(*pixel));
  fittedLabel(fitValue(colour, bench.view.radix, charactersIn(ImGui::GetContentRegionAvail().x - scaled(8))),
              palette().warning);
  tooltip(colour.text(bench.view.radix));
}

}  // namespace fragstep
