#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "interpreter/scene/capture/capture_file.h"
#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/scene_code.h"

namespace fragstep::capture {

// A linked pair of shaders, with the uniforms that it holds so far.
class CapturedProgram {
 public:
  std::string label;
  SceneSource vertex;
  SceneSource fragment;
  std::shared_ptr<const std::map<std::string, int>> locations;

  // Applies a draw's list of calls. Gives the number of calls that had to be listed anew.
  std::size_t setUniforms(const std::vector<JsonNode>& calls);
  const std::shared_ptr<const UniformCalls>& uniforms() const { return uniforms_; }

 private:
  std::map<std::string, std::size_t> times_;  // Of the last call of each name.
  std::map<std::size_t, std::shared_ptr<const UniformCall>> calls_;
  std::size_t clock_ = 0;
  std::shared_ptr<const UniformCalls> uniforms_;
};

// Gives each shader a file name, from the SHADER_NAME that engines define. Throws InputError.
std::vector<CapturedProgram> readPrograms(const JsonNode& index);

}  // namespace fragstep::capture
