#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/shader_options.h"
#include "app/commands/analyses/line_output.h"
#include "core/system/write_file.h"
#include "interpreter/analysis/probe/line_choice.h"
#include "interpreter/analysis/scan/finding.h"

// What the analyses' commands share.
namespace fragstep {

AnalysisOptions analysisOptionsOf(const Arguments& arguments, Report& report);
// Every --pixel. Throws UsageError for a pixel outside `size`.
std::vector<Pixel> pixelsOf(const Arguments& arguments, Size size);

// A PNG gets `painted`, and the float formats get `raw`.
void writeAnalysisPicture(const std::string& path, const CompiledPass& pass, const std::function<Frame()>& painted,
                          const std::function<Frame()>& raw);

Json pixelJson(Pixel pixel);
Json colourJson(const Colour& colour);
Json findingJson(const Finding& finding, const Player& player);

std::string colourText(const Colour& colour);
std::string percentText(double part, double whole);

}  // namespace fragstep
