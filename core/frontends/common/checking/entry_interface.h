#pragma once

#include <cstdint>
#include <string>

#include "core/frontends/common/checking/checker.h"

// For a language whose entry point takes its inputs as parameters and returns its outputs. The front end builds the
// arguments from `readInput`, stores the results in `addResult`s, names their parts with `writeOutput`, and gives the
// call to `setEntry`.
namespace fragstep {

// A parameter, a result, or a member of one, that the pipeline gives or takes.
struct StageValue {
  enum class Meaning : std::uint8_t {
    User,           // An attribute, a varying or a colour, by its stage and direction.
    Position,       // The pixel's centre, depth and 1 / w in a fragment; the clip-space position from a vertex.
    PositionWithW,  // As Position, but a fragment gets w itself, as in Direct3D.
    VertexIndex,
    InstanceIndex,
    FrontFacing,  // A bool.
    PrimitiveId,
    Depth,
    PointSize,
    ClipDistances,  // Floats in any shape.
    CullDistances,
  };

  Meaning meaning = Meaning::User;
  std::string name;  // As the shader reaches it, such as "input.uv".
  ir::Type type;
  Span span;
  int location = -1;     // Stages are linked by it. For a colour, its target.
  std::string semantic;  // Stages are linked by it where there is no location. Any case; the index may be left out.
  ir::Interpolation interpolation = ir::Interpolation::Smooth;
  int blendSource = 0;
};

// Sets the module's stage from the request, and the origin and clip space of Direct3D and WebGPU.
void beginDirect3dModule(ir::Module& module, const CompileRequest& request);

// The input's value. That of a Position has four floats, whatever `input.type` is.
ir::Expr readInput(Checker& checker, const StageValue& input);

// A hidden global, to hold what the entry point returns or leaves in an `out` parameter.
ir::Expr addResult(Checker& checker, const std::string& name, const ir::Type& type, Span span);

// `value` is a result or a part of one, and has `output.type`.
void writeOutput(Checker& checker, const StageValue& output, const ir::Expr& value);

// Makes `call`, which stores any result, the body of a hidden entry function, and puts the outputs in order.
void setEntry(Checker& checker, ir::Expr call);

}  // namespace fragstep
