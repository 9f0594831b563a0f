#include "ui/views/capture/capture_dialog.h"

#include <fmt/format.h>

#include <exception>
#include <string_view>
#include <utility>

#include "core/support/typed_text.h"
#include "core/system/write_file.h"
#include "interpreter/recorder/record.h"
#include "ui/documents/command_words.h"
#include "ui/model/remedies.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/toolkit/widgets/widgets.h"
#include "ui/views/panels/panel_parts.h"

namespace fragstep {

void CaptureDialog::open() {
  open_ = true;
  failure_.clear();
  fields_[subject_].selectAll();
}

void CaptureDialog::start() {
  CaptureRequest request;
  const std::string typed(trimmed(fields_[subject_].text()));
  if (typed.empty()) throw InputError("", subject_ == Page ? "give the page's address or file" : "give a command");
  if (subject_ == Page) {
    request.page = withHomeFolder(typed);
  } else {
    request.program = wordsOfCommand(typed);
  }
  failure_.clear();
  news_ = std::make_shared<News>();
  news_->text = "starting…";
  request.tell = [news = news_](const std::string& text) {
    const std::scoped_lock lock(news->mutex);
    news->text = text;
    wakeWindow();
  };
  recording_ = bench_.debugger.tasks().start([request](const std::stop_token& stop) mutable {
    request.stop = stop;
    std::string path = pathForNewCapture(request);
    AtomicFile file(path);
    file.write(recordFrame(request));
    file.commit();
    return path;
  });
}

void CaptureDialog::finish() {
  const std::string path = *std::exchange(recording_, {}).result();
  open_ = false;
  bench_.later([this, path] {
    workspace_.open({path});
    bench_.status.notify(fmt::format("Saved {}; {}.", path, kWhatACaptureHolds));
  });
}

void CaptureDialog::drawQuestion() {
  static constexpr auto kSubjects = std::to_array<std::string_view>({"WebGL page", "OpenGL program"});
  if (takePress({GLFW_KEY_TAB})) subject_ = subject_ == Page ? Program : Page;
  segmentedChoice("subject", kSubjects, subject_, "Tab goes from one to the other");
  const bool isPage = subject_ == Page;
  fields_[subject_].draw("what", ImGui::GetContentRegionAvail().x, true,
                         isPage ? "http://localhost:5173, or the path of an HTML file" : "./game castle.map");
  wrappedLabel(fmt::format("{} The frame is saved as a file: {}.",
                           isPage ? "The page opens in Chromium or Chrome. Press F8 there at the bad moment."
                                  : "The program runs under apitrace.",
                           kWhatACaptureHolds),
               palette().dimText);
  if (!failure_.empty()) wrappedLabel(failure_, palette().error);
  ImGui::Spacing();
  const bool accepted = primaryButton("Start") || takeEnter();
  ImGui::SameLine();
  if (isPage && button("Choose a file…")) {
    open_ = false;
    bench_.requests.askForFile.post(
        {{.title = "Choose a page, or a trace of apitrace's"}, [this](const std::string& path) {
           fields_[Page].set(path);
           open();
         }});
  }
  if (isPage) ImGui::SameLine();
  if (button("Cancel") || takePress({GLFW_KEY_ESCAPE})) open_ = false;
  if (accepted) start();
}

void CaptureDialog::drawProgress() {
  fittedLabel(fields_[subject_].text(), palette().dimText);
  {
    const std::scoped_lock lock(news_->mutex);
    wrappedLabel("Capturing: " + news_->text, palette().text);
  }
  ImGui::Spacing();
  if (button("Cancel") || takePress({GLFW_KEY_ESCAPE})) recording_ = {};
  if (recording_.started() && !recording_.running()) finish();
}

void CaptureDialog::draw() {
  if (!open_ || !beginDialog("capture", "Capture a frame", scaled(560))) return;
  const bool wasRecording = recording_.started();
  try {
    wasRecording ? drawProgress() : drawQuestion();
  } catch (const std::exception& error) {
    failure_ = "Nothing was captured: " + placedMessage(problemOf(error), windowRemedy);
    redrawWithin(0);
  }
  if (recording_.started() != wasRecording) redrawWithin(0);
  if (!open_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace fragstep
