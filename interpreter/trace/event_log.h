#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "core/ir/module.h"
#include "interpreter/engine/pixels/lanes.h"

namespace fragstep {

// A moment in a trace: how many of the quad's events have happened.
using Position = std::uint32_t;

// Lane N of the quad is bit N.
using QuadMask = std::uint8_t;
inline constexpr QuadMask kWholeQuad = 0xF;
constexpr QuadMask maskOf(int lane) { return static_cast<QuadMask>(1U << lane); }

enum class EventKind : std::uint8_t { Line, Write, Enter, Exit, Scope, Branch, Texture, Print, Assert };

// What all the events from one place in the program have in common.
struct TraceSite {
  EventKind kind = EventKind::Line;
  Span span;          // The statement, the store, the call or the condition.
  Location location;  // Where `span` starts.
  std::uint32_t pc = ir::kNone;
  std::uint32_t id = 0;            // Write: the variable. Enter and Exit: the function.
  std::uint32_t loop = ir::kNone;  // Line: the innermost loop around the statement.
  int scopes = 0;                  // Scope: how many scopes open, or close if negative.

  // Write: the variable's slots that receive the words. If `dynamic`, the first word is an offset to add.
  std::vector<std::uint32_t> slots;
  bool dynamic = false;
  bool unset = false;

  // Texture: the handle, the coordinate, the result and, as an array of words, any further operands.
  // Print and Assert: the operands.
  std::vector<ir::Type> operands;
  std::string text;  // Print: the format. Assert: the message.

  std::uint32_t countWords() const;  // How many words an event holds for each lane.
};

// One event in all the lanes that took part. A TraceEvent points into its EventLog.
struct TraceEvent {
  const TraceSite* site = nullptr;
  Position after = 0;  // The first position at which the event has happened.
  QuadMask lanes = 0;
  QuadMask taken = 0;  // Branch: the lanes whose condition was true.
  std::uint32_t wordsPerLane = 0;
  const unsigned char* payload = nullptr;

  EventKind kind() const { return site->kind; }
  bool has(int lane) const { return (lanes & maskOf(lane)) != 0; }
  ir::Word word(int lane, std::size_t index) const {
    const auto earlier = static_cast<std::size_t>(std::popcount(static_cast<unsigned>(lanes & (maskOf(lane) - 1))));
    ir::Word result = 0;
    std::memcpy(&result, payload + (earlier * wordsPerLane + index) * sizeof result, sizeof result);
    return result;
  }
  std::vector<ir::Word> words(int lane) const;

  // Calls visit(slot, word) for each slot of the variable that a Write stored.
  template <class Visit>
  void forEachStore(int lane, Visit visit) const {
    const std::size_t first = site->dynamic ? 1 : 0;
    const std::uint32_t offset = site->dynamic ? word(lane, 0) : 0;
    for (std::size_t i = 0; i < site->slots.size(); ++i) {
      visit(offset + site->slots[i], site->unset ? ir::Word{0} : word(lane, first + i));
    }
  }
};

// The events of a quad's four lanes in the order in which they ran, packed as a site number, a mask and
// each lane's words. Sharing one stream keeps the lanes in step with each other.
class EventLog {
 public:
  class Reader {
   public:
    Position position() const { return position_; }
    bool next(TraceEvent& event);  // False at the end.
    bool next(TraceEvent& event, int lane);
    void skipTo(Position later);

   private:
    friend class EventLog;
    explicit Reader(const EventLog& log) : log_(&log) {}

    const EventLog* log_;
    Position position_ = 0;
    std::size_t byte_ = 0;
  };

  std::uint32_t addSite(TraceSite site);
  // `words` holds the site's words for each of `lanes` in turn.
  void append(std::uint32_t site, QuadMask lanes, QuadMask taken, std::span<const ir::Word> words);
  void shrink();

  const std::vector<TraceSite>& sites() const { return sites_; }
  Position size() const { return size_; }
  Reader read(Position from = 0) const;
  TraceEvent before(Position position) const;  // The event that leads to `position`.
  std::size_t bytes() const;

 private:
  std::vector<TraceSite> sites_;
  std::vector<std::uint32_t> siteWords_;
  std::vector<unsigned char> packed_;
  std::vector<std::size_t> blockStarts_;
  Position size_ = 0;
};

}  // namespace fragstep
