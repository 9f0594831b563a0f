#include "ui/views/analysis/analysis_job.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "ui/model/remedies.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"

namespace fragstep {

void AnalysisJob::start(RunOptions run, Work work) {
  error_.clear();
  shared_ = std::make_shared<Shared>();
  redrawWithin(0);
  worker_.submit([shared = shared_, run = std::move(run), work = std::move(work)](const std::stop_token& stop) {
    AnalysisOptions options{run, [&](std::string_view stage, int done, int total) {
                              const std::scoped_lock lock(shared->mutex);
                              shared->stage = stage;
                              shared->share = static_cast<float>(done) / static_cast<float>(std::max(total, 1));
                            }};
    options.run.stop = stop;
    Finish finish;
    std::string error;
    try {
      finish = work(options);
    } catch (const Cancelled&) {
      return;
    } catch (const std::exception& failure) {
      error = wordedMessage(problemOf(failure), windowRemedy);
    }
    const std::scoped_lock lock(shared->mutex);
    shared->finish = std::move(finish);
    shared->error = std::move(error);
    wakeWindow();
  });
}

void AnalysisJob::cancel() {
  error_.clear();
  if (std::exchange(shared_, nullptr)) worker_.cancel();
}

void AnalysisJob::poll() {
  if (!shared_) return;
  std::optional<Finish> finish;
  {
    const std::scoped_lock lock(shared_->mutex);
    finish = std::move(shared_->finish);
    error_ = shared_->error;
  }
  if (!finish) return;
  shared_.reset();
  redrawWithin(0);
  if (*finish) (*finish)();
}

bool AnalysisJob::drawStatus() {
  if (!busy() && error_.empty()) return false;
  ImGui::AlignTextToFramePadding();
  if (!busy()) {
    fittedLabel(error_, palette().warning);
    return true;
  }
  std::unique_lock lock(shared_->mutex);
  const std::string stage = shared_->stage.empty() ? "working" : shared_->stage;
  const float share = shared_->share;
  lock.unlock();
  ImGui::PushID(this);
  ImGui::ProgressBar(share, {scaled(190), 0}, stage.c_str());
  ImGui::SameLine();
  if (button("Cancel")) {
    cancel();
    error_ = "Cancelled.";
  }
  ImGui::PopID();
  redrawWithin(0.1);
  return true;
}

}  // namespace fragstep
