#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include "interpreter/debugger/draw_inspector.h"
#include "ui/model/remedies.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

// Holds an answer for a moment while the next is worked out, so that a panel does not flicker or lose its place.
template <class Value>
class ShownAnswer {
 public:
  const Value* follow(Answer<Value> answer) {
    constexpr double kGrace = 0.25;
    if (!answer.pending) {
      answeredAt_ = ImGui::GetTime();
    } else if (const double left = answeredAt_ + kGrace - ImGui::GetTime(); left > 0) {
      answer.value = std::move(shown_.value);
      redrawWithin(left);
    }
    shown_ = std::move(answer);
    return shown_.value.get();
  }

  // Fills the panel when there is no value.
  void explain(std::string_view hint) const {
    if (shown_.error) return emptyState(placedMessage(atPhysicalLine(*shown_.error), windowRemedy));
    emptyState(shown_.pending ? "Working…" : hint);
  }

 private:
  Answer<Value> shown_;
  double answeredAt_ = 0;
};

}  // namespace fragstep
