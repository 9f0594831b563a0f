#pragma once

#include <chrono>
#include <optional>
#include <semaphore>
#include <string>
#include <string_view>

#include "interpreter/debugger/debugger.h"
#include "tests/support/scratch_folder.h"
#include "ui/documents/workspace.h"

namespace fragstep {

// A window's worth of state, without the window.
struct WorkspaceFixture {
  explicit WorkspaceFixture(const ScratchFolder& folder)
      : workspace(debugger, {folder.path("state"), [this] { diskChanged.release(); }, folder.path("sessions")}) {}

  void open(const std::string& location) {
    workspace.open({location});
    settle();
  }
  // Until the Debugger has answered every edit.
  void settle() {
    do {
      debugger.wait();
      while (const std::optional<double> wait = workspace.update(now)) now += *wait + 0.001;
    } while (debugger.busy());
  }
  bool noticeDisk() {
    const bool woken = diskChanged.try_acquire_for(std::chrono::seconds(30));
    settle();
    return woken;
  }
  void insert(std::size_t tab, TextPosition position, std::string_view text) {
    workspace.document(tab).editor().placeCaret(position);
    workspace.document(tab).editor().paste(text);
  }
  std::string valueOf(std::string_view expression) {
    const Evaluation evaluation = debugger.session()->inspector().evaluate(expression);
    return evaluation.value ? evaluation.value->text() : evaluation.error;
  }

  std::counting_semaphore<> diskChanged{0};
  Debugger debugger;
  Workspace workspace;
  double now = 0;
};

}  // namespace fragstep
