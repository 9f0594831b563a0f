#pragma once

#include "app/cli/arguments.h"
#include "app/cli/report.h"
#include "interpreter/analysis/history/invocation_choice.h"

// The options that name one fragment or vertex.
namespace fragstep {

inline constexpr Option kFragmentOption{"--fragment", "K",
                                        "Which fragment in the pixel's history, from 0 (the visible one)"};
inline constexpr Option kCornerOption{"--corner", "N", "That vertex of the fragment's triangle, 0 to 2"};
inline constexpr Option kVertexIdOption{"--vertex-id", "N", "Any vertex, as gl_VertexID counts; needs no pixel"};
inline constexpr Option kInstanceOption{"--instance", "N", "Which instance, from 0"};

// With the pixel that pixelOf gives, which may be none. Throws UsageError.
InvocationChoice invocationChoiceOf(const Arguments& arguments, const Scene& scene);

// Requires a pixel or a vertex, and warns if the chosen fragment does not reach the picture.
Invocation chooseAndReport(const Player& player, PassRun shown, const InvocationChoice& choice,
                           const Arguments& arguments, Report& report);

// The keys "draw" and "stage"; for a mesh also "primitive" or "vertex", and "instance".
Json invocationJson(const Invocation& invocation, bool onMesh);

}  // namespace fragstep
