#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/analysis/common/subject.h"

namespace fragstep {

// Two pixels' or two vertices' runs side by side. Wherever both are at the same place in the same call and the same
// turn of every loop they share a row, so they come together again after each branch that parts them.
class PixelDiff {
 public:
  // A statement, or the rest of a statement after a call returns.
  struct Row {
    struct Side {
      std::uint32_t step = 0;
      std::uint32_t firstEvent = 0;
      std::uint32_t endEvent = 0;
      bool present() const { return endEvent > firstEvent; }
    };
    std::uint32_t pc = 0;  // An op whose span is the statement's.
    std::uint16_t depth = 0;
    bool valueDiffers = false;
    bool branchDiffers = false;
    std::array<Side, 2> sides;

    bool differs() const { return valueDiffers || branchDiffers || sides[0].present() != sides[1].present(); }
  };

  struct Parting {
    std::size_t row = 0;
    TextPlace place;
    std::string name;  // Of the variable, or the text of the condition.
    std::array<std::string, 2> values;
  };

  // Throws InputError past limits::kFollowedValues. On a mesh, a pixel stands for the fragment that shows there.
  PixelDiff(const AnalysedRun& subject, const std::array<Invocation, 2>& invocations, const AnalysisOptions& options);
  PixelDiff(const AnalysedRun& subject, std::array<Pixel, 2> pixels, const AnalysisOptions& options);

  std::array<Pixel, 2> pixels() const { return {invocations_[0].pixel, invocations_[1].pixel}; }
  const std::array<Invocation, 2>& invocations() const { return invocations_; }
  const QuadResult& results() const { return results_; }  // Lanes 0 and 1 hold the two colours, or the two positions.
  const std::optional<Parting>& firstBranch() const { return firstBranch_; }
  // The inputs, such as the pixel's coordinate, do not count.
  const std::optional<Parting>& firstValue() const { return firstValue_; }

  const std::vector<Row>& rows() const { return rows_; }
  TextPlace placeOfRow(const Row& row) const;
  std::string statementOf(const Row& row) const;
  std::string effectsOf(const Row& row, std::size_t side) const;  // Such as "t = 2, t < limit: false".
  StepPlace stepOf(const Row& row, std::size_t side) const { return {run_, invocations_[side], row.sides[side].step}; }

 private:
  struct Event {
    std::uint32_t pc = 0;
    std::uint32_t statementPc = 0;  // kNone before the first statement.
    std::uint32_t step = 0;
    std::uint32_t firstWord = 0;  // A store's offset and components, or a condition.
    std::uint16_t calls = 0;      // The call depth, counting the host's hidden calls.
    std::uint16_t depth = 0;
  };
  struct Recording {
    std::vector<Event> events;
    std::vector<ir::Word> words;
  };
  class Recorder;

  void align(const std::stop_token& stop);
  Row* addToRow(std::array<const Event*, 2> events);
  void compare(Row& row, std::array<const Event*, 2> events);
  bool isShownEvent(const Event& event) const;
  std::pair<std::string, std::string> describe(const Event& event, std::size_t side) const;

  std::shared_ptr<const bytecode::Program> program_;
  PassRun run_;
  std::array<Invocation, 2> invocations_;
  QuadResult results_;
  std::array<Recording, 2> recordings_;
  std::vector<Row> rows_;
  std::optional<Parting> firstBranch_;
  std::optional<Parting> firstValue_;
};

}  // namespace fragstep
