#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/analysis/why/texel_writer.h"
#include "interpreter/debugger/breakpoint_list.h"
#include "interpreter/debugger/picture_renderer.h"
#include "interpreter/debugger/session.h"
#include "interpreter/debugger/source_problems.h"
#include "interpreter/debugger/trace_pipeline.h"
#include "interpreter/scene/player.h"

namespace fragstep {

struct DebuggerOptions {
  bool renderPicture = false;
  int threads = 0;
  std::uint64_t maxSteps = limits::kDefaultSteps;
  std::size_t maxEvents = limits::kTraceEvents;
  std::function<void()> wake;  // Called from other threads when poll() has something new.
};

struct Watch {
  std::string expression;
  Evaluation evaluation;
};

// What the window, the command line and the debug adapter drive. It belongs to one thread. Compiling, tracing
// and rendering happen in the background, a newer request cancelling the older; their results show only after
// poll() or wait(), which are also the only calls, beside opening and stop(), that replace session().
class Debugger {
 public:
  explicit Debugger(DebuggerOptions options = {});

  void openFile(const std::string& path);  // Any kind. Throws InputError, and then changes nothing.
  void open(Scene scene);                  // With its pixel, breakpoints and watches.
  void open(std::shared_ptr<const Trace> trace);

  bool poll();                     // True if anything changed.
  void wait();                     // Until all that was asked for is done, the picture included.
  bool busy() const;               // Compiling or tracing.
  std::uint64_t revision() const;  // Changes with anything that is shown but the picture.

  // The scene as last asked for. A trace that was opened by itself has none.
  bool hasScene() const { return !scene_.code.passes.empty(); }
  const Scene& scene() const { return scene_; }
  Scene sceneToSave() const;  // With the pixel, breakpoints and watches.
  // Time, uniforms, textures, size, pass, mediump or anything else. These three trace the same pixel again and
  // keep the place in the code; after errors, the last good program, session and picture stay.
  void setScene(Scene scene);
  void setOverlay(Overlay overlay);  // Moves breakpoints with their lines at once.
  void reload();                     // Reads sources and pictures from disk again.
  const Overlay& overlay() const { return overlay_; }

  // The newest compile, which may have errors; null before the first.
  const std::shared_ptr<const CompiledScene>& compiled() const { return compiled_; }
  const std::vector<SourceFile>& files() const { return files_; }  // Those it shows, each once.
  const std::vector<Problem>& problems() const { return problems_; }
  const CodeLines& codeLines() const { return codeLines_; }       // Of the last good compile.
  const std::optional<Problem>& error() const { return error_; }  // Why the last request gave no trace.
  // The last good program with its inputs; null before the first. `run` is the pass and frame that are shown.
  const std::shared_ptr<const Player>& player() const { return player_; }
  PassRun run() const { return run_; }
  RunOptions runOptions() const;

  RenderedPicture picture() const { return renderer_.latest(); }
  void setRenderPicture(bool render);  // Off while something else draws, as in playback.

  // Keeps the place in the code where the new pixel has it. `arrive` may then move the new session.
  void selectPixel(Pixel pixel, std::function<void(DebugSession&)> arrive = {});
  std::optional<Pixel> pixel() const;                 // As last asked for; it follows the session's lane.
  void stop();                                        // Ends the session.
  DebugSession* session() { return session_.get(); }  // Null until a pixel has been traced.
  const DebugSession* session() const { return session_.get(); }

  // Of a sample from session()->samples(); for a filtered one, the nearest texel. Nothing for a picture.
  std::optional<TexelWriter> writerOf(const TextureSample& sample) const;
  bool enterWriter(const TextureSample& sample);  // Changes the scene's pass and frame, and the pixel.
  bool canLeaveWriter() const { return !readers_.empty(); }
  void leaveWriter();  // Back to the sample.

  const std::vector<Breakpoint>& breakpoints() const { return breakpoints_.all(); }
  // Lines are those of the newest text, so after an edit call setOverlay first. Each moves to a line with code.
  void setBreakpoints(std::vector<Breakpoint> breakpoints);
  void toggleBreakpoint(const std::string& file, int line);

  const std::vector<std::string>& watchExpressions() const { return watchExpressions_; }
  void setWatches(std::vector<std::string> expressions);
  void addWatch(std::string expression);
  const std::vector<Watch>& watches();  // In the selected frame.

 private:
  // Where a texel's writer was entered from.
  struct Reader {
    std::string pass;
    int frame = 0;
    int face = 0;
    Pixel pixel;
    Position position = 0;
  };

  // What is wanted of the next trace, beyond following the scene.
  struct PixelRequest {
    Pixel pixel;
    std::function<void(DebugSession&)> arrive;
  };

  void reset();
  void submit();
  void adopt(PreparedScene prepared);
  void adopt(TracedPixel traced);
  void keepPlace(DebugSession& next);
  void shareBreakpoints();

  DebuggerOptions options_;
  Scene scene_;
  Overlay overlay_;
  std::optional<PixelRequest> wanted_;
  std::vector<Reader> readers_;
  RequestNumbers asked_;
  std::uint64_t answered_ = 0;

  std::shared_ptr<const CompiledScene> compiled_;
  std::vector<SourceFile> files_;
  std::vector<Problem> problems_;
  CodeLines codeLines_;
  std::optional<Problem> error_;
  std::shared_ptr<const Player> player_;
  PassRun run_;
  std::uint64_t revision_ = 0;  // Beside the session's own.

  std::unique_ptr<DebugSession> session_;
  std::shared_ptr<const Player> sessionPlayer_;
  // The place that the session was meant to keep. While it has not moved, the next one tries for the same.
  std::optional<CodePlace> keptPlace_;
  std::uint64_t keptAtRevision_ = 0;

  BreakpointList breakpoints_;
  std::vector<std::string> watchExpressions_;
  std::vector<Watch> watches_;
  std::optional<std::uint64_t> watchesRevision_;

  TracePipeline pipeline_;
  PictureRenderer renderer_;
};

}  // namespace fragstep
