#include "ui/shell/main_window.h"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "interpreter/scene/load.h"
#include "ui/model/remedies.h"
#include "ui/shell/commands/session_text.h"
#include "ui/shell/layout/main_panels.h"
#include "ui/shell/panel_list.h"
#include "ui/shell/status_bar.h"
#include "ui/toolkit/platform/browser.h"
#include "ui/toolkit/platform/navigation.h"
#include "ui/toolkit/theme/theme.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

// Long enough for a step's values to come in the same frame, and far below what would feel like a freeze.
constexpr std::chrono::milliseconds kPatienceOfAFrame(25);

}  // namespace

void runWindow(const WindowStart& start) { MainWindow(start).run(); }

MainWindow::MainWindow(const WindowStart& start)
    : settings_(loadSettings(settingsPath_, &settingsProblem_)),
      savedSettings_(settings_),
      platform_({settings_.windowWidth, settings_.windowHeight}),
      debugger_({.renderPicture = true,
                 .threads = start.threads,
                 .maxSteps = start.maxSteps,
                 .machineCode = start.machineCode,
                 .wake = wakeWindow,
                 .patience = kPatienceOfAFrame}),
      workspace_(debugger_, {defaultRecoveryFolder(), wakeWindow, defaultSessionFolder()}),
      bench_(debugger_, settings_),
      source_(workspace_, debugger_),
      dock_(bench_),
      target_{bench_, workspace_, source_, dock_} {
  addPanels();
  const bool firstRun = settings_ == Settings{};
  if (firstRun) settings_.textZoom = NativeWindow::usualZoom();
  if (settings_.maximised) platform_.window().maximise();
  target_.startPage = &startPage_;
  open(start);
  noteOpening();
  if (kInBrowser) arrivals_.reopenAfterReload();
  if (!settingsProblem_.empty()) bench_.status.notify(settingsProblem_, Severity::Warning);
}

void MainWindow::open(const WindowStart& start) {
  if (start.trace) {
    debugger_.open(start.trace);
    if (start.pixel) debugger_.selectPixel(*start.pixel);
    workspace_.opened({start.file}, {.pixel = start.pixelIsGiven});
    return;
  }
  if (!start.scene) return startPage_.show();
  Scene scene = *start.scene;
  if (start.pixel) scene.debugger.pixel = start.pixel;
  debugger_.open(std::move(scene));
  workspace_.opened({start.file, start.newText}, {start.loaded.get(), start.named, start.pixelIsGiven});
  if (start.newText)
    bench_.status.notify(shortFileName(start.file) + " is a new file. Nothing is written until you save.");
}

void MainWindow::run() {
  while (!closed_) runFrame();
}

void MainWindow::runFrame() {
  platform_.setLook(!settings_.lightTheme, settings_.textZoom);
  platform_.runFrame([this] { drawFrame(); });
}

void MainWindow::noteOpening() {
  if (std::exchange(openings_, workspace_.openings()) == workspace_.openings()) return;
  bench_.playback.abandon();
  bench_.view.followed.reset();
  picture_.reset();
  dock_.arrangement().forgetShown();
  const OpenedShader& shader = workspace_.shader();
  rememberOpenedInTab(shader.location);
  if (!shader.text && !shader.location.empty() && !shader.location.starts_with(kSamplePrefix))
    settings_.noteRecentFile(shader.location);
}

void MainWindow::followDebugger() {
  const bool changed = debugger_.poll();
  if (const std::optional<double> seconds = workspace_.update(windowClock())) redrawWithin(*seconds);
  noteOpening();
  bench_.playback.update();
  withholdOutdatedValues();
  if (std::exchange(compiled_, debugger_.program().compiled()) != debugger_.program().compiled() && compiled_ &&
      !debugger_.program().player()) {
    dock_.arrangement().choose(*dock_.arrangement().find("Messages"));
  }
  if (!changed && ImGui::GetFrameCount() > 1) return;
  for (const SourceFile& file : debugger_.program().files()) {
    platform_.fonts().cover(file.name);
    platform_.fonts().cover(file.text);
  }
}

void MainWindow::withholdOutdatedValues() {
  // A quick trace replaces the values before anyone could read them, and hiding them meanwhile would flicker.
  constexpr double kQuickTrace = 0.25;
  const double now = windowClock();
  if (!debugger_.busy()) {
    busySince_.reset();
  } else if (!busySince_) {
    busySince_ = now;
  }
  const bool slow = busySince_ && now - *busySince_ >= kQuickTrace;
  if (busySince_ && !slow) redrawWithin(*busySince_ + kQuickTrace - now);
  std::string& reason = bench_.view.valuesWithheld;
  reason.clear();
  if (debugger_.session() != nullptr && slow) reason = "Tracing…";
  if (debugger_.session() != nullptr && bench_.playback.playing())
    reason = "Playing. Pause to see this pixel's values.";
  source_.showValues(reason.empty());
}

void MainWindow::takeCommandKey() {
  FrameInput& input = frameInput();
  // WantTextInput lasts a frame longer than the field's editing.
  const bool inField = ImGui::GetIO().WantTextInput && ImGui::GetActiveID() != 0;
  const bool typing = std::exchange(input.keyboardWanted, false) || inField;
  // Enter moves the keyboard out of a field or into one, which takes ImGui a few frames.
  if (inField && input.press == Chord{GLFW_KEY_ENTER}) platform_.holdInput(3);
  if (!input.press || ImGui::GetTopMostPopupModal() != nullptr) return;
  const bool menuOpen = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (menuOpen && !typing && takePress({GLFW_KEY_ESCAPE}))
    return ImGui::ClosePopupToLevel(ImGui::GetCurrentContext()->OpenPopupStack.Size - 1, true);
  if ((menuOpen || navigating()) && isNavigationKey(*input.press)) return;
  if (const UiCommand* command = commandFor(*input.press, settings_.keys, typing)) {
    if (menuOpen) ImGui::ClosePopupToLevel(0, true);
    commands_.push(*command);
    input.press.reset();
  }
  // In the source, these keys go from file to file.
  if (const Panel* panel = dock_.currentPanel(); panel == nullptr || !closable(*panel) || source_.hasFocus()) return;
  for (const bool back : {false, true}) {
    if (takePress({GLFW_KEY_TAB, true, back}) || takePress({back ? GLFW_KEY_PAGE_UP : GLFW_KEY_PAGE_DOWN, true}))
      commands_.push(commandCalled(back ? "previous-tab" : "next-tab"));
  }
}

void MainWindow::serve(const SourceRequest& request) {
  switch (request.kind) {
    case SourceRequest::Kind::WatchAdded: bench_.requests.showPanel.post("Watches"); break;
    case SourceRequest::Kind::ShowHistory:
      bench_.move([this, path = request.text](DebugSession& session) {
        const Evaluation evaluation = session.inspector().evaluate(path);
        if (evaluation.value && follow(bench_, *evaluation.value)) {
          bench_.requests.showPanel.post("History");
        } else {
          bench_.status.notify(evaluation.value ? path + " is computed, so it has no history" : evaluation.error,
                               Severity::Warning);
        }
      });
      break;
    case SourceRequest::Kind::Explain: bench_.requests.explain({request.text}); break;
    case SourceRequest::Kind::Probe:
      bench_.requests.probeValue.post({request.text, {request.line.file, request.line.line}});
      break;
    case SourceRequest::Kind::Opened: break;
    case SourceRequest::Kind::Message: bench_.status.notify(request.text); break;
  }
}

void MainWindow::addPanels() {
  Panels panels = makeAllPanels(target_);
  panels.push_back(std::make_unique<PictureTab>([this] { drawPicture(); }));
  panels.push_back(std::make_unique<SourceTab>(source_, [this] {
    if (const std::optional<SourceRequest> request = source_.draw()) serve(*request);
  }));
  dock_.arrangement().add(std::move(panels));
}

void MainWindow::drawPicture() {
  picture_.draw(bench_, [&](const Viewport& viewport) {
    for (const std::unique_ptr<Panel>& panel : dock_.arrangement().panels())
      panel->drawOverPicture(bench_, viewport, dock_.isOnTop(*panel));
  });
}

void MainWindow::drawPanes(ImRect area) {
  if (dock_.awaitsKeyboard() && workspace_.openings() > 0) startPage_.hide();
  if (!startPage_.isShown()) return dock_.draw(area);
  source_.blur();
  ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, palette().panel, scaled(6));
  ImGui::SetCursorScreenPos(area.Min);
  beginFocusArea("start", ImMax(area.GetSize(), ImVec2(1, 1)), ImGuiWindowFlags_NoScrollbar);
  startPage_.draw();
  ImGui::EndChild();
}

// The keys that nothing else has taken.
void MainWindow::takeLayoutKeys() {
  const bool popupOpen = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  // The top bar has no ring: its menus take the keys when open, and its buttons have keys of their own.
  const ImGuiWindow* focused = ImGui::GetCurrentContext()->NavWindow;
  if (!popupOpen && (focused == nullptr || focused == focused->RootWindow)) setNavigating(false);
  endNavigationFrame();
  if (popupOpen || frameInput().keyboardWanted) return;
  if (takePress({GLFW_KEY_TAB}) || takePress({.key = GLFW_KEY_TAB, .shift = true})) {
    dock_.enterCurrentArea();
    platform_.holdInput(2);
  }
  if (dock_.maximised() && takePress({GLFW_KEY_ESCAPE})) dock_.toggleMaximised();
}

void MainWindow::serveLayoutRequests() {
  if (const std::optional<std::string> name = bench_.requests.showPanel.take()) {
    if (const Panel* panel = dock_.arrangement().find(*name)) dock_.show(*panel);
  }
  if (std::exchange(target_.showPalette, false)) palette_.open(target_);
  const Panel& source = *dock_.arrangement().find("Source");
  const bool hadFocus = std::exchange(sourceHadFocus_, source_.hasFocus());
  const bool typed = !ImGui::GetIO().InputQueueCharacters.empty();
  if (source_.hasFocus() && (!hadFocus || (typed && dock_.isInSight(source)))) dock_.show(source);
  if (!dock_.isInSight(source)) source_.blur();
}

void MainWindow::serveRequests() {
  arrivals_.update();
  if (const std::vector<std::string> paths = platform_.window().takeDroppedFiles(); !paths.empty()) {
    if (!fileDialog_.takeDrop(paths)) arrivals_.takeDrop(paths);
  }
  commands_.runNext(target_, platform_);
  bench_.runActions();
  for (const auto& [path, error] : target_.exports.takeFinished()) {
    bench_.status.notify(error.empty() ? "Wrote " + path : error, error.empty() ? Severity::Note : Severity::Error);
    redrawWithin(0);
  }
  if (target_.exports.busy()) redrawWithin(0.2);
  if (const auto place = bench_.requests.revealPlace.take()) {
    source_.reveal({place->file, place->line}, place->column);
    if (const Panel& source = *dock_.arrangement().find("Source"); !dock_.isInSight(source)) dock_.show(source);
  }
  if (const auto place = bench_.requests.editBreakpoint.take()) source_.editBreakpoint({place->file, place->line});
  if (bench_.requests.askForFile.waiting()) {
    fileQuestion_ = bench_.requests.askForFile.take();
    fileDialog_.open(fileQuestion_->request);
  }
  serveLayoutRequests();
  if (std::exchange(target_.showShortcuts, false)) shortcuts_.open();
  if (std::exchange(target_.quit, false) || platform_.window().takeCloseRequest()) {
    bench_.playback.pause();
    workspace_.flush();
    closed_ = workspace_.recoveryProblem().empty() || !workspace_.hasUnsavedEdits() || quitPrompt_.isOpen();
    quitPrompt_.open(
        "Your unsaved edits will be lost, because they cannot be kept for next time: " + workspace_.recoveryProblem(),
        {"Quit anyway", "Keep working"});
  }
}

void MainWindow::drawDialogs() {
  startPage_.drawDialogs();
  if (const UiCommand* command = palette_.draw(target_)) commands_.push(*command);
  shortcuts_.draw(settings_.keys);
  // The backdrop would fade in over frames that an idle window never draws.
  ImGui::GetCurrentContext()->DimBgRatio = ImGui::GetTopMostPopupModal() != nullptr ? 1 : 0;
  if (quitPrompt_.draw() == 0) closed_ = true;
  const std::optional<std::string> path = fileDialog_.draw();
  if (!path) return;
  bench_.later([this, path] {
    try {
      fileQuestion_->answer(*path);
    } catch (const InputError& error) {
      fileDialog_.fail(error.describe(windowRemedy));
    }
  });
}

void MainWindow::updateTitle() {
  if (startPage_.isShown()) return platform_.setTitle("Start - fragstep");
  std::string title = shortFileName(workspace_.shader().location) + (workspace_.hasUnsavedEdits() ? "*" : "");
  if (const DebugSession* session = debugger_.session()) {
    title += fmt::format(" - {} - {}", session->trace().nameOf(session->cursor().lane()), sessionPlace(*session));
  }
  if (debugger_.program().compiled() && !debugger_.program().compiled()->ok()) title += " - errors";
  if (bench_.playback.playing()) title += " - playing";
  platform_.setTitle(title + " - fragstep");
}

void MainWindow::keepSettings() {
  if (closed_) settings_.maximised = platform_.window().maximised();
  if (closed_ && !settings_.maximised) {
    settings_.windowWidth = platform_.window().size().width;
    settings_.windowHeight = platform_.window().size().height;
  }
  if (settings_ == savedSettings_ || (ImGui::IsAnyMouseDown() && !closed_)) return;
  savedSettings_ = settings_;
  redrawWithin(0);
  try {
    saveSettings(settingsPath_, settings_);
  } catch (const InputError& error) {
    bench_.status.notify("Settings were not saved. " + error.describe(), Severity::Warning);
  }
}

void MainWindow::drawFrame() {
  followDebugger();
  job_.update(target_);
  takeCommandKey();

  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0.0F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, (TopBar::height() - ImGui::GetFontSize()) / 2));
  ImGui::Begin("fragstep", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  const bool barOpen = ImGui::BeginMenuBar();
  ImGui::PopStyleVar(4);
  if (barOpen) {
    if (const UiCommand* command = topBar_.draw(target_)) commands_.push(*command);
    ImGui::EndMenuBar();
  }
  const float statusTop = size.y - ImGui::GetFrameHeight() - scaled(2);
  drawPanes({{scaled(5), TopBar::height() + 1}, {size.x - scaled(5), statusTop}});
  if (!job_.draw(target_, {{0, statusTop}, size})) drawStatusBar(bench_, {{0, statusTop}, size});
  ImGui::End();

  drawDialogs();
  takeLayoutKeys();
  serveRequests();
  updateTitle();
  keepSettings();
}

}  // namespace fragstep
