#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "interpreter/debugger/breakpoint_list.h"
#include "interpreter/debugger/draw_inspector.h"
#include "interpreter/debugger/picture_renderer.h"
#include "interpreter/debugger/place_keeper.h"
#include "interpreter/debugger/session/session.h"
#include "interpreter/debugger/shown_program.h"
#include "interpreter/debugger/trace_pipeline.h"
#include "interpreter/debugger/watch_list.h"
#include "interpreter/debugger/writer_trail.h"
#include "interpreter/scene/declared_draws.h"

namespace fragstep {

struct DebuggerOptions {
  bool renderPicture = false;
  int threads = 0;
  std::uint64_t maxSteps = limits::kDefaultSteps;
  MachineCode machineCode = MachineCode::WhenHot;
  std::size_t maxEvents = limits::kTraceEvents;
  std::function<void()> wake;          // Called from other threads when poll() has something new.
  BackgroundTasks::Patience patience;  // How long tasks may be waited for between two polls; by default, to their end.
};

// Keeps a program, a picture and a session up to date with the scene and selection that were last asked for. A Debugger
// belongs to one thread. Compiling, tracing and rendering happen in the background, where a newer request cancels the
// older; results show only after poll() or wait(). Only those two, opening and stop() replace session().
class Debugger {
 public:
  using Arrive = std::function<void(DebugSession&)>;

  explicit Debugger(DebuggerOptions options = {});

  void openFile(const std::string& path);  // Any kind. Throws InputError, and then changes nothing.
  void open(Scene scene);                  // With the scene's pixel, breakpoints and watches.
  void open(const std::shared_ptr<const Trace>& trace);
  void open(std::unique_ptr<DebugSession> session);  // Of a trace by itself.

  bool poll();                     // True if anything changed.
  void wait();                     // Until all that was asked for is done, the picture included.
  bool busy() const;               // Compiling or tracing.
  std::uint64_t revision() const;  // Changes with anything that is shown but the picture.
  const std::optional<Problem>& error() const { return error_; }  // Why the last request gave no trace.

  // The scene as last asked for. A trace that was opened by itself has none.
  bool hasScene() const { return !scene_.code.passes.empty(); }
  const Scene& scene() const { return scene_; }
  DebuggerState stateToSave() const;
  Scene sceneToSave() const;  // With the pixel, breakpoints and watches.
  // These three trace the same selection again and keep the place in the code. After errors, the last good program,
  // session and picture stay.
  void setScene(Scene scene);
  void setOverlay(Overlay overlay);  // Moves breakpoints with their lines at once.
  void reload();                     // Reads sources and pictures from disk again.
  const Overlay& overlay() const { return overlay_; }
  RunOptions runOptions() const;

  RenderedPicture picture() const { return renderer_.latest(); }
  void refinePictureNear(Pixel pixel) { renderer_.refineNear(pixel); }
  void expectEditOf(const std::string& file);  // So that the edit will rerun no draw before those that it changes.
  void setRenderPicture(bool render);          // Off while something else draws, as in playback.

  // These keep the place in the code where the new trace has it. `arrive` may then move the new session.
  // A pixel stands for its visible fragment. An empty pixel gets no session and no error; draws() tells why.
  void selectPixel(Pixel pixel, Arrive arrive = {});
  // Shows the invocation's draw, unless that is part of the picture already. A vertex leaves the pixel selected.
  void select(const Invocation& invocation, Arrive arrive = {});
  Selection selection() const;  // As last asked for, or else following the session's lane.
  std::optional<Pixel> pixel() const { return selection().pixel; }
  std::optional<Invocation> invocation() const;  // That the session steps.
  std::optional<Invocation> fragment() const;    // That is stepped, or to which the stepped vertex may lead.
  PassRun steppedRun() const;                    // The session's draw in the shown frame.

  // Continues to a breakpoint. Where the vertex shader has breakpoints, the run takes in the corners of the fragment's
  // primitive, which come before the fragment.
  void resume(Heading heading = Heading::Forwards);
  const PixelWay& way() const { return way_; }
  bool breaksInVertices() const;  // Of the way's draw.
  // The passes of a system look like one program. So if the stepped one has no breakpoint, Continue goes to this pass:
  // the first that runs and has one.
  std::optional<std::size_t> otherPassThatBreaks() const;
  void selectPixelOfPass(std::size_t pass,
                         Arrive arrive = nullptr);  // At the same place. Needs a session of the scene.

  void stop();                                        // Ends the session.
  DebugSession* session() { return session_.get(); }  // Null until something has been traced.
  const DebugSession* session() const { return session_.get(); }

  BackgroundTasks& tasks() { return tasks_; }
  SessionTasks& sessionTasks() { return sessionTasks_; }
  const SessionTasks& sessionTasks() const { return sessionTasks_; }

  const ShownProgram& program() const { return program_; }
  BreakpointList& breakpoints() { return breakpoints_; }
  const BreakpointList& breakpoints() const { return breakpoints_; }
  WatchList& watches() { return watches_; }
  const WatchList& watches() const { return watches_; }
  DrawInspector& draws() { return draws_; }
  WriterTrail& writers() { return writers_; }
  const WriterTrail& writers() const { return writers_; }

 private:
  // What is wanted of the next trace, beyond following the scene.
  struct SelectionRequest {
    Selection selection;
    Arrive arrive;
  };
  // A resume that has not yet stopped.
  struct Run {
    Heading heading = Heading::Forwards;
    std::uint64_t cancellations = 0;  // Of the session's tasks, at the start.
  };

  void reset();
  void submit();
  void adopt(PreparedScene prepared);
  void adopt(TracedPixel traced);
  void setSession(std::unique_ptr<DebugSession> session, std::shared_ptr<const Player> tracedWith);
  void requestPicture();
  void prepareForEdit();
  void shareBreakpoints();
  void request(Selection selection, Arrive arrive);
  bool showsDraw(std::size_t draw) const;
  void runInSession(Heading heading, bool entering);
  void runThrough(const Invocation& invocation, Heading heading);
  void continueRun();

  DebuggerOptions options_;
  std::shared_ptr<Executor> executor_ = std::make_shared<Executor>();  // For every run, through runOptions().
  Scene scene_;
  Overlay overlay_;
  std::string fileInEditor_;
  DeclaredDrawFollower declaredDraw_;
  std::optional<SelectionRequest> wanted_;
  Selection shown_;  // What the session, or the lack of one, answers.
  PixelWay way_;
  std::optional<Run> run_;
  RequestNumbers asked_;
  std::uint64_t answered_ = 0;
  std::optional<Problem> error_;
  std::uint64_t revision_ = 0;  // Added to the revisions of the cursor and the watches.

  BackgroundTasks tasks_{options_.patience, options_.wake};
  SessionTasks sessionTasks_{tasks_};
  ShownProgram program_;
  std::unique_ptr<DebugSession> session_;
  std::shared_ptr<const Player> sessionPlayer_;
  PlaceKeeper placeKeeper_;
  BreakpointList breakpoints_;
  WatchList watches_{sessionTasks_};
  WriterTrail writers_;
  DrawInspector draws_;

  TracePipeline pipeline_;
  PictureRenderer renderer_;
};

}  // namespace fragstep
