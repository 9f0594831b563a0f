#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "core/support/error.h"
#include "core/support/limits.h"
#include "interpreter/engine/machine/executable.h"
#include "interpreter/engine/machine/executor.h"
#include "interpreter/engine/machine/observer.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/engine/texture/texture.h"

namespace fragstep {

struct Bindings {
  std::vector<ir::Word> uniforms;        // Laid out by Program::uniformOffsets; missing words are zero.
  std::vector<TextureBinding> textures;  // By handle; a handle past the end is unbound.
  // For the pipeline: the program whose outputs are the varyings. It shares the uniforms. Null leaves the varyings
  // zero.
  std::shared_ptr<const Executable> varyings;
};

// When straight runs of ops become machine code, on a CPU that has an assembler. No result depends on it.
enum class MachineCode : std::uint8_t { WhenHot, AtOnce, Never };

struct RunOptions {
  int threads = 0;  // 0 for all cores.
  // The steps that each invocation may take; see lowering::StepCosts.
  std::uint64_t maxSteps = limits::kDefaultSteps;
  MachineCode machineCode = MachineCode::WhenHot;
  std::stop_token stop;
  // Copies of the options share these threads, so whoever runs many frames should keep the options or the executor.
  std::shared_ptr<Executor> executor = std::make_shared<Executor>();

  RunOptions stoppedBy(std::stop_token other) const {
    RunOptions copy = *this;
    copy.stop = std::move(other);
    return copy;
  }
};

// A run used up its steps; `span` is the loop that had taken most of them, or else a call.
class OutOfSteps : public InputError {
 public:
  OutOfSteps(const SourceSet& sources, Span span, std::uint64_t budget);
  Span span() const { return span_; }

 private:
  Span span_;
};

struct QuadResult {
  std::array<Colour, kQuadLanes> colours{};
  std::array<bool, kQuadLanes> discarded{};
};

// What the four lanes of a quad are given.
struct QuadInputs {
  std::vector<std::array<ir::Word, kQuadLanes>> slots;  // The input table; missing slots are zero.
  std::array<bool, kQuadLanes> helpers{};               // The lanes that run only for the others' derivatives.
};

// Runs one quad as lanes 0 to 3, through the kernels that render a frame. Throws OutOfSteps or Cancelled.
QuadResult runQuad(const Executable& executable, const Bindings& bindings, const RunOptions& options,
                   const QuadInputs& inputs, Observer* observer = nullptr);

}  // namespace fragstep
