#include "ui/views/editor/document_notices.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

// Each draw function below returns whether the user chose something.
bool askAboutConflict(Document& document) {
  std::vector choices{"Keep mine", "Load from disk"};
  if (document.canMerge()) choices.push_back("Merge both");
  const std::optional<int> chosen =
      drawNotice("conflict", "This changed on disk while you had unsaved edits. After loading, Undo brings yours back.",
                 palette().warning, choices);
  if (chosen == 0) document.keepMine();
  if (chosen == 1) document.revert();
  if (chosen == 2) document.merge();
  return chosen.has_value();
}

bool askAboutFailure(Document& document) {
  const bool offerUtf8 = document.saveFailure()->utf8WouldDo;
  const std::vector choices = offerUtf8 ? std::vector{"Save as UTF-8", "Dismiss"} : std::vector{"Try again", "Dismiss"};
  const std::optional<int> chosen =
      drawNotice("failure", fmt::format("Not saved: {}.", document.saveFailure()->message), palette().error, choices);
  if (chosen == 0) offerUtf8 ? document.saveAsUtf8() : document.save();
  if (chosen == 1) document.dismissNotices();
  return chosen.has_value();
}

bool askAboutRestored(Document& document) {
  const std::optional<int> chosen =
      drawNotice("restored", "Your unsaved edits are back.", palette().accent, std::array{"Keep", "Revert"});
  if (chosen == 0) document.dismissNotices();
  if (chosen == 1) document.revert();
  return chosen.has_value();
}

void askAboutRestoredSettings(Workspace& workspace) {
  const SceneSettings restored = workspace.restoredSettings();
  const bool unsaved =
      std::ranges::any_of(restored, [&](const auto& each) { return workspace.scene().edits().contains(each.first); });
  const std::string text = fmt::format(
      "{}: {}.", unsaved ? "Your unsaved scene edits are back" : "Inputs as you left them", describe(restored));
  const std::optional<int> chosen = drawNotice("inputs", text, palette().accent, std::array{"Keep", "Reset"});
  if (chosen == 0) workspace.keepRestoredSettings();
  if (chosen == 1) workspace.resetSettings(restored);
}

}  // namespace

bool hasNotice(const Document& document) {
  return document.hasConflict() || document.saveFailure() || !document.diskProblem().empty();
}

void DocumentNotices::drawLeftover(Workspace& workspace) {
  const std::size_t others = workspace.leftovers().size() - 1;
  const std::string title = titleOf(workspace.leftovers().front().work);
  const std::string more = others > 0 ? fmt::format(", and {} more", others) : "";
  const std::optional<int> chosen = drawNotice("leftover", fmt::format("Unsaved work is kept for {}{}.", title, more),
                                               palette().accent, std::array{"Open", "Discard", "Later"});
  reopen_ = chosen == 0;
  if (chosen == 1) discard_.open(fmt::format("Discard the unsaved work on {} for good?", title), {"Discard", "Cancel"});
  if (chosen == 2) workspace.hideLeftover(0);
}

void DocumentNotices::draw(Workspace& workspace, Document& document) {
  bool chose = false;
  if (document.hasConflict()) {
    chose = askAboutConflict(document);
  } else if (document.saveFailure()) {
    chose = askAboutFailure(document);
  } else if (!document.diskProblem().empty()) {
    drawNotice("disk", fmt::format("On disk: {}. This is the text as it last was.", document.diskProblem()),
               palette().warning, {});
  } else if (document.wasRestored()) {
    chose = askAboutRestored(document);
  } else if (!workspace.leftovers().empty()) {
    drawLeftover(workspace);
  }
  if (!workspace.restoredSettings().empty()) askAboutRestoredSettings(workspace);
  if (!workspace.sessionProblem().empty() && workspace.recoveryProblem().empty()) {
    drawNotice("session", fmt::format("Breakpoints and inputs are not remembered: {}.", workspace.sessionProblem()),
               palette().warning, {});
  }
  if (!workspace.recoveryProblem().empty()) {
    drawNotice("recovery", fmt::format("Save your edits, as no copy can be kept: {}.", workspace.recoveryProblem()),
               palette().error, {});
  }
  if (chose) workspace.flush();
}

std::optional<SourceRequest> DocumentNotices::finish(Workspace& workspace) {
  if (discard_.draw() == 0 && !workspace.leftovers().empty()) workspace.discardLeftover(0);
  if (!std::exchange(reopen_, false)) return std::nullopt;
  try {
    workspace.reopenLeftover(0);
    return SourceRequest{SourceRequest::Kind::Opened};
  } catch (const InputError& error) {
    return SourceRequest{SourceRequest::Kind::Message, error.describe()};
  }
}

}  // namespace fragstep
