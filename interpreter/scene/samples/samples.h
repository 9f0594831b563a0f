#pragma once

#include <span>
#include <string_view>

namespace fragstep {

// A file of samples/, compiled into the program.
struct Sample {
  std::string_view name;      // Such as "orbs": the file's name without its extension.
  std::string_view title;     // For a menu.
  std::string_view fileName;  // Such as "orbs.frag".
  std::string_view text;

  // The comment on the sample's first line.
  std::string_view description() const { return text.substr(3, text.find('\n') - 3); }
};

// The first sample is the default.
std::span<const Sample> samples();

// By name or by file name; null if there is no such sample.
const Sample* findSample(std::string_view name);

// A shader that a sample's scene names. Throws std::out_of_range for any other name.
std::string_view textOfSampleFile(std::string_view fileName);

}  // namespace fragstep
