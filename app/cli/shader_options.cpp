#include "app/cli/shader_options.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "app/cli/draw_options.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "interpreter/scene/allowed_behaviours.h"
#include "interpreter/scene/declared_draws.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/settings.h"
#include "interpreter/scene/systems/users_pass.h"

namespace fragstep {
namespace {

constexpr int kMostThreads = 1024;
constexpr std::int64_t kMostSteps = std::int64_t{1} << 62;

constexpr auto kShaderOptions = std::to_array<Option>({
    {"--size", "WxH", "The picture's size (640x360)"},
    {"--time", "T", "The time, such as 1.5, 1.5s or 1500ms (0)"},
    {"--frame", "N", "The frame; buffers play frames 0 to N (0)"},
    {"--mouse", "X,Y[,Z,W]", "The mouse in pixels, then Shadertoy's iMouse.zw"},
    {"--date", "YYYY-MM-DD[THH:MM:SS]", "The date at time 0, for iDate and its like; zeros by default"},
    {"--key", "KEY", "Hold a key down: w, left, space or a key code"},
    {"--uniform", "[PASS:]NAME=1,2,3", "Set a uniform, an element a[1], a field s.f or a block's member"},
    {"--texture", "[PASS:]NAME=PATH[,OPTION]...", "Bind a picture: filter=, wrap=, srgb=, vflip=, type=, layers="},
    {"--input", "NAME=EXPR", "Give a varying, by name or semantic, an expression of uv"},
    {"--include", "DIR", "Look for #include files here too", "-I"},
    {"--define", "NAME[=V]", "Define a macro", "-D"},
    {"--entry", "NAME", "The function to start at"},
    {"--lang", "LANGUAGE", "Read FILE as glsl, sksl, spirv, hlsl, slang, wgsl or gdshader"},
    {"--hlsl", "2018|2021", "HLSL 2021 short-circuits &&, || and ?:, and scopes a loop's variables (2018)"},
    {"--compiler", "PROGRAM", "Send HLSL, Slang or WGSL through this dxc, glslang, slangc or naga"},
    {"--host", "HOST", "Follow this host's conventions: shadertoy, flutter, plain..."},
    {"--vertex", "FILE", "Draw a mesh with this vertex shader"},
    {"--vertex-entry", "NAME", "The vertex shader's function; without --vertex, FILE holds both stages"},
    {"--mesh", "NAME|FILE", "Draw on quad, plane, cube, sphere, torus, or an OBJ, glTF or GLB file"},
    {"--attribute", "NAME=PART|NUMBERS", "Feed an attribute: position, normal, uv, tangent, bitangent or color"},
    {"--stand-ins", "", "Give unset lights, colours and textures values that show the object"},
    {"--camera", "YAW,PITCH[,DISTANCE[,FOV]]", "Look from here, in degrees and radii of the mesh (30,25,3,45)"},
    {"--instances", "N", "How many instances of the mesh are drawn (1)"},
    {"--vertices", "N", "Draw the first N of the mesh's indices, or N vertices with no attributes"},
    {"--topology", "KIND", "points, lines, line-strip, line-loop, triangles, triangle-strip or triangle-fan"},
    {"--depth-test", "less|lequal|greater|gequal|equal|notequal|never|always|off", "Which fragments are kept (less)"},
    {"--cull", "none|back|front|both", "Which faces are dropped; the front is counter-clockwise (none)"},
    {"--blend", "off|alpha|premultiplied|add", "How a fragment is mixed with its pixel (off)"},
    {"--clear", "R,G,B,A", "The colour behind the mesh (0,0,0,0)"},
    {"--clear-depth", "D", "The depth that the draw starts from (1)"},
    {"--target-format", "FORMAT", "What the screen stores, such as rgba8, srgb8-alpha8 or rgba16f (rgba32f)"},
    {"--draw", "N", "Use this draw of the frame, counted from 0 (the last)"},
    {"--target", "NAME", "Show this target of the frame, such as a shadow map"},
    {"--shader", "NAME[,VERTEX]", "Choose a shader among a program's strings, or in a Shadertoy account's export"},
    {"--fill", "NAME=TEXT", "Give a value that a program puts into its shader's string"},
    {"--pass", "NAME", "Use this pass, such as 'Buffer A' or A, and not the Image"},
    {"--face", "N", "The face of a cubemap pass, 0 to 5"},
    {"--cube-size", "N", "The side of a cubemap pass (1024)"},
    {"--output", "NAME", "The output variable that makes the picture (the first)"},
    {"--mediump", "16|32", "Bits in a mediump or half float (32)"},
    {"--behaviour", "NAME[,NAME]...",
     "As another GPU may: rounding[=SEED], fma, flush-denormals, unset-not-zero, keep-nan, 16-bit"},
    {"--strict-es2", "", "SkSL: refuse what Android would"},
    {"--input-color", "R,G,B,A", "SkSL: a colour filter's premultiplied input (1,0.5,0.25,1)"},
    {"--src-color", "R,G,B,A", "SkSL: a blender's source (0.5,0.25,0.125,0.5)"},
    {"--dst-color", "R,G,B,A", "SkSL: a blender's destination (0.25,0.5,1,1)"},
    {"--strict", "", "Fail on an unknown name, a value that does not fit, or an unbound sampler"},
    {"--max-steps", "N", "The budget past which a loop counts as endless"},
    {"--threads", "N", "How many threads run the shader (all cores)"},
    {"--interpret", "", "Make no machine code; this is slower, and gives the same bits"},
    {"--json", "", "Print one JSON object in place of text"},
});

void applyCompileOptions(const Arguments& arguments, Scene& scene) {
  arguments.each("--lang", [&](const std::string& text) { scene.code.options.language = parseLanguage(text); });
  arguments.each("--compiler", [&](const std::string& text) { scene.code.options.compiler = text; });
  if (arguments.has("--hlsl")) scene.code.options.hlsl2021 = arguments.text("--hlsl") == "2021";
  arguments.each("--host", [&](const std::string& text) { scene.code.options.host = hostNamed(text).name; });
  arguments.each("--define", [&](const std::string& text) { setDefine(scene, text); });
  arguments.each("--fill", [&](const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) failToParse(text, "NAME=TEXT");
    scene.code.options.fills[text.substr(0, equals)] = text.substr(equals + 1);
  });
  arguments.each("--input", [&](const std::string& text) { setInput(scene, text); });
  arguments.each("--texture", [&](const std::string& text) { setTexture(scene, text); });
  const std::span<const std::string> folders = arguments.all("--include");
  scene.code.options.includeFolders.insert(scene.code.options.includeFolders.begin(), folders.begin(), folders.end());
  scene.code.options.entry = arguments.text("--entry", scene.code.options.entry);
  scene.code.options.output = arguments.text("--output", scene.code.options.output);
  if (arguments.has("--mediump")) scene.code.options.mediump16 = arguments.text("--mediump") == "16";
  arguments.each("--behaviour", [&](const std::string& text) { addBehaviours(scene.code.options, text); });
  if (arguments.has("--strict-es2")) scene.code.options.strictEs2 = true;
}

void applyColourOption(const Arguments& arguments, std::string_view option, const std::string& uniform, Scene& scene) {
  arguments.each(option, [&](const std::string& text) {
    const Colour colour = parseColour(text);
    scene.inputs.uniforms[uniform].assign(colour.begin(), colour.end());
  });
}

void applyPlayOptions(const Arguments& arguments, Scene& scene) {
  arguments.each("--size", [&](const std::string& text) { scene.inputs.size = parseSize(text); });
  arguments.each("--time", [&](const std::string& text) { scene.inputs.time = parseTime(text); });
  arguments.each("--mouse", [&](const std::string& text) { setMouse(scene, text); });
  arguments.each("--date", [&](const std::string& text) { scene.inputs.date = parseCalendarTime(text); });
  arguments.each("--key", [&](const std::string& text) { scene.inputs.keys.insert(parseKey(text)); });
  arguments.each("--uniform", [&](const std::string& text) { setUniform(scene, text); });
  scene.view.frame = static_cast<int>(arguments.integer("--frame", 0, limits::kFrames).value_or(scene.view.frame));
  scene.view.face = static_cast<int>(arguments.integer("--face", 0, 5).value_or(scene.view.face));
  scene.inputs.cubeSide =
      static_cast<int>(arguments.integer("--cube-size", 1, limits::kCubeSide).value_or(scene.inputs.cubeSide));
  applyColourOption(arguments, "--input-color", "inputColor", scene);
  applyColourOption(arguments, "--src-color", "srcColor", scene);
  applyColourOption(arguments, "--dst-color", "dstColor", scene);
}

void sayUnderOptions(Problem problem, const Arguments& arguments, Report& report) {
  problem.severity = severityUnder(arguments, problem);
  report.say(std::move(problem), arguments.file.value_or(""));
}

void reportInputs(const Player& player, const Arguments& arguments, Report& report) {
  for (const Problem& note : player.problems(Player::Notes::OnInputs)) sayUnderOptions(note, arguments, report);
  if (report.hasErrors()) throw ReportedFailure();
}

}  // namespace

std::span<const Option> shaderOptions() { return kShaderOptions; }

Severity severityUnder(const Arguments& arguments, const Problem& problem) {
  return arguments.has("--strict") && failsStrictRun(problem.kind) ? Severity::Error : problem.severity;
}

std::vector<Option> optionsOf(const Command& command) {
  std::vector<Option> options(command.options.begin(), command.options.end());
  if (command.takesShaderOptions()) options.insert(options.end(), kShaderOptions.begin(), kShaderOptions.end());
  return options;
}

Scene sceneOf(const Arguments& arguments, Report& report) {
  playOptionsOf(arguments, report);  // A bad value is bad usage even for a command that runs nothing.
  const std::string file = arguments.file.value_or(std::string(kSamplePrefix));
  return withOptions(loadScene(file, arguments.text("--shader")), arguments, report);
}

Scene sceneToExamine(const Arguments& arguments, Report& report) {
  Scene scene = sceneOf(arguments, report);
  if (const std::optional<Problem> note = showUsersPass(scene)) report.say(*note, arguments.file.value_or(""));
  return scene;
}

Scene withOptions(Scene scene, const Arguments& arguments, Report& report) {
  applyCompileOptions(arguments, scene);
  // These options can decide what a shader's own text asks of its draw.
  if (scene.path.empty() && (arguments.has("--define") || arguments.has("--include") || arguments.has("--lang"))) {
    adoptDeclaredDraw(scene);
  }
  applyDrawOptions(arguments, scene);
  applyPlayOptions(arguments, scene);
  for (const Problem& note : scene.notes) report.say(note, arguments.file.value_or(std::string(kSamplePrefix)));
  return scene;
}

PlayOptions playOptionsOf(const Arguments& arguments, Report& report) {
  PlayOptions options;
  options.run.threads = static_cast<int>(arguments.integer("--threads", 0, kMostThreads).value_or(0));
  if (const auto steps = arguments.integer("--max-steps", 1, kMostSteps))
    options.run.maxSteps = static_cast<std::uint64_t>(*steps);
  if (arguments.has("--interpret")) options.run.machineCode = MachineCode::Never;
  options.progress = [&report](int done, int total) { report.progress(done, total); };
  return options;
}

std::shared_ptr<const CompiledScene> compileAndReport(const Scene& scene, const Arguments& arguments, Report& report) {
  return reportCompiled(scene, compileScene(scene), arguments, report);
}

std::shared_ptr<const CompiledScene> reportCompiled(const Scene& scene, std::shared_ptr<const CompiledScene> compiled,
                                                    const Arguments& arguments, Report& report) {
  for (const CompiledPass& pass : compiled->passes) {
    for (const ir::Stage stage : pass.stages()) {
      for (const Diagnostic& diagnostic : pass.stage(stage).diagnostics.all()) {
        sayUnderOptions(locate(diagnostic, pass.stage(stage).module->sources), arguments, report);
      }
    }
  }
  if (!compiled->ok()) throw ReportedFailure();
  for (const std::string& path : compiled->dependencies) {
    if (isSameFile(path, arguments.text("--out")) && path != scene.path) {
      throw UsageError(fmt::format("-o would replace the input '{}'", path));
    }
  }
  return compiled;
}

Player checkedPlayer(Scene scene, std::shared_ptr<const CompiledScene> compiled, const Arguments& arguments,
                     Report& report) {
  reportCompiled(scene, compiled, arguments, report);
  Player player(std::move(scene), std::move(compiled));
  reportInputs(player, arguments, report);
  return player;
}

Player makePlayer(Scene scene, std::shared_ptr<const CompiledScene> compiled, const Arguments& arguments,
                  Report& report) {
  Player player(std::move(scene), std::move(compiled));
  reportInputs(player, arguments, report);
  for (const Problem& note : player.problems(Player::Notes::OnUnsetUniforms)) sayUnderOptions(note, arguments, report);
  return player;
}

Scene strictlyCheckedScene(const Arguments& arguments, Report& report) {
  Scene scene = sceneOf(arguments, report);
  if (arguments.has("--strict")) checkedPlayer(scene, compileScene(scene), arguments, report);
  return scene;
}

Player openPlayer(const Arguments& arguments, Report& report) {
  Scene scene = sceneToExamine(arguments, report);
  std::shared_ptr<const CompiledScene> compiled = compileAndReport(scene, arguments, report);
  return makePlayer(std::move(scene), std::move(compiled), arguments, report);
}

std::optional<Pixel> pixelOf(const Arguments& arguments, const Scene& scene) {
  const Size size = sizeOfPass(scene, TargetPlan(scene).passShownBy(scene));
  std::optional<Pixel> pixel = scene.debugger.pixel;
  if (pixel && !pixel->within(size)) pixel.reset();
  arguments.each("--pixel", [&](const std::string& text) {
    pixel = parsePixel(text);
    if (pixel->within(size)) return;
    throw InputError("", fmt::format("{} is outside the picture of {}x{}", text, size.width, size.height));
  });
  return pixel;
}

std::optional<std::string> outputPathOf(const Arguments& arguments, const Report& report) {
  if (!arguments.has("--out")) return std::nullopt;
  std::string path = arguments.text("--out");
  if (path.empty()) throw UsageError("-o needs a path");
  if (report.wantsJson() && isStandardOutput(path)) throw UsageError("-o and --json cannot both use standard output");
  if (arguments.file && isRegularFile(path) && isSameFile(*arguments.file, path)) {
    throw UsageError(fmt::format("-o would replace the input '{}'", path));
  }
  return path;
}

std::optional<std::string> picturePathOf(const Arguments& arguments, const Report& report) {
  arguments.each("--out", pictureFormatOf);
  return outputPathOf(arguments, report);
}

}  // namespace fragstep
