#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/cli/arguments.h"
#include "app/cli/report.h"
#include "interpreter/scene/player.h"

// What every command that takes a shader shares.
namespace fragstep {

std::span<const Option> shaderOptions();
std::vector<Option> optionsOf(const Command& command);  // With shaderOptions() if the command takes a file.

// FILE, or else the default sample, with the options applied.
Scene sceneOf(const Arguments& arguments, Report& report);
// Likewise for a command that looks into the code, which must be the user's and not that of a player's last pass.
Scene sceneToExamine(const Arguments& arguments, Report& report);
Scene withOptions(Scene scene, const Arguments& arguments, Report& report);

PlayOptions playOptionsOf(const Arguments& arguments, Report& report);

// The problem's severity, or an error if --strict forbids the problem.
Severity severityUnder(const Arguments& arguments, const Problem& problem);

// These report all messages, and throw ReportedFailure after an error.
std::shared_ptr<const CompiledScene> compileAndReport(const Scene& scene, const Arguments& arguments, Report& report);
std::shared_ptr<const CompiledScene> reportCompiled(const Scene& scene, std::shared_ptr<const CompiledScene> compiled,
                                                    const Arguments& arguments, Report& report);
Player makePlayer(Scene scene, std::shared_ptr<const CompiledScene> compiled, const Arguments& arguments,
                  Report& report);
Player openPlayer(const Arguments& arguments, Report& report);  // sceneToExamine, compileAndReport, makePlayer.
// Reports the compile and binds the inputs, but runs nothing, and so leaves out makePlayer's notes on unset uniforms.
Player checkedPlayer(Scene scene, std::shared_ptr<const CompiledScene> compiled, const Arguments& arguments,
                     Report& report);
// sceneOf for a command that makes no player: under --strict, the scene must first pass checkedPlayer.
Scene strictlyCheckedScene(const Arguments& arguments, Report& report);

// The last --pixel, or else the scene's. Throws UsageError for a pixel outside the chosen pass's picture.
std::optional<Pixel> pixelOf(const Arguments& arguments, const Scene& scene);

// The value of -o, if given. Throws UsageError if writing would replace an input, or share standard output with JSON.
std::optional<std::string> outputPathOf(const Arguments& arguments, const Report& report);
std::optional<std::string> picturePathOf(const Arguments& arguments, const Report& report);  // Checks the extension.

}  // namespace fragstep
