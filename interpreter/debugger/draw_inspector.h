#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "interpreter/analysis/history/empty_pixel.h"
#include "interpreter/analysis/history/fragment_corners.h"
#include "interpreter/analysis/history/vertex_table.h"
#include "interpreter/debugger/background/tasks.h"

namespace fragstep {

// With nothing set, there is nothing to ask about.
template <class Value>
struct Answer {
  std::shared_ptr<const Value> value;
  std::optional<Problem> error;
  bool pending = false;
};

// Questions about the draws behind a Debugger's picture. Each is worked out in the background when it is first asked.
// Asking the same again costs nothing, so a view may ask in every frame.
class DrawInspector {
 public:
  static constexpr std::size_t kMostEdges = 300'000;

  // What the questions are about, at the moment.
  struct Subject {
    std::shared_ptr<const Player> player;
    std::optional<Pixel> pixel;
    std::optional<Invocation> fragment;  // The one being stepped, or whose corner is.
    std::optional<Invocation> stepped;
    bool busy = false;  // The last three may be about to change.
    RunOptions options;
  };

  DrawInspector(BackgroundTasks& tasks, std::function<Subject()> subject)
      : tasks_(tasks), subject_(std::move(subject)) {}

  Answer<PixelHistory> history();                // Of the selected pixel.
  Answer<std::vector<EmptyReason>> emptiness();  // Of that pixel; an empty list if a fragment was written.
  Answer<FragmentCorners> corners();             // Of the current fragment, if that is of a mesh.
  Answer<Wireframe> wireframe();                 // Of every draw in the picture.

  // The draw being stepped, or else the last in the picture, if it has a vertex stage.
  std::optional<std::size_t> meshDraw() const;
  Answer<VertexPage> vertices(std::uint64_t first, std::size_t count);  // Of meshDraw().

  // Keeps a history that tracing had to work out anyway.
  void adopt(const std::shared_ptr<const Player>& player, std::shared_ptr<const PixelHistory> history);
  void clear() { kept_ = {}; }

 private:
  struct Question {
    std::shared_ptr<const Player> player;
    Invocation invocation;
    std::uint64_t first = 0;
    std::size_t count = 0;

    bool operator==(const Question&) const = default;
  };
  template <class Value>
  struct Asked {
    Question question;
    Task<Answer<Value>> task;
  };
  struct Kept {
    Question adopted;
    std::shared_ptr<const PixelHistory> adoptedHistory;
    Asked<PixelHistory> history;
    Asked<std::vector<EmptyReason>> emptiness;
    Asked<FragmentCorners> corners;
    Asked<Wireframe> wireframe;
    Asked<VertexPage> vertices;
  };

  // `work(player, options)` gives the value.
  template <class Value, class Work>
  Answer<Value> ask(Asked<Value>& asked, const Question& question, const Work& work);

  BackgroundTasks& tasks_;
  std::function<Subject()> subject_;
  Kept kept_;
};

}  // namespace fragstep
