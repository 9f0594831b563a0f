#include "tests/fuzz/targets/targets.h"

#include <algorithm>
#include <bit>
#include <sstream>
#include <stdexcept>
#include <string>

#include "core/bytecode/listing.h"
#include "core/frontends/front_ends.h"
#include "core/frontends/symbol_queries.h"
#include "core/source/encoding.h"
#include "core/system/read_file.h"
#include "interpreter/analysis/profile/profile.h"
#include "interpreter/analysis/scan/scan.h"
#include "interpreter/analysis/why/why.h"
#include "interpreter/debugger/pixel_trace.h"
#include "interpreter/debugger/session/session.h"
#include "interpreter/scene/draw_settings.h"
#include "interpreter/scene/formats/scene_json.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/systems/system_plan.h"
#include "interpreter/scene/systems/users_pass.h"
#include "interpreter/trace/recorder.h"
#include "interpreter/trace/trace_file.h"
#include "tests/support/scratch_folder.h"

namespace fragstep::fuzz {
namespace {

// Runs are kept small, so that the time goes on new inputs and not on long runs.
constexpr Size kSize{3, 2};
constexpr Pixel kPixel{1, 1};
constexpr std::uint64_t kSteps = 20'000;
constexpr std::size_t kEvents = 400;
constexpr std::uint32_t kVertices = 12;
constexpr int kMoves = 12;

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

std::string textOf(const Trace& trace, TraceFormat format) {
  std::ostringstream out;
  writeTrace(out, trace, format);
  return std::move(out).str();
}

void look(DebugSession& session) {
  session.inspector().stack();
  session.inspector().lanes();
  session.loops().around();
  session.inspector().samples();
  for (const VariableGroup& group : session.inspector().variables()) {
    for (const NamedValue& value : group.values) {
      value.text();
      if (value.childCount() > 0) value.child(value.childCount() - 1).text();
    }
  }
}

void stepThrough(DebugSession& session) {
  for (const Heading heading : {Heading::Forwards, Heading::Backwards}) {
    for (int move = 0; move < kMoves; ++move) {
      session.stepper().stepInto(heading);
      if (move % 4 == 0) look(session);
    }
    session.stepper().stepOver(heading);
    session.stepper().stepOut(heading);
    seekNan(session.cursor(), heading);
    session.stepper().resume(heading);
    look(session);
    session.cursor().selectLane((session.cursor().lane() + 1) % kQuadLanes);
  }
  session.stepper().output(0, session.trace().events.size());
}

void saveAndReopen(const Trace& trace) {
  textOf(trace, TraceFormat::Text);
  textOf(trace, TraceFormat::Skia);
  try {
    readTrace(textOf(trace, TraceFormat::Json), "saved.json");
  } catch (const InputError& error) {
    throw std::logic_error("a trace that was saved does not open: " + error.describe());
  }
}

void traceAndCompare(const AnalysedRun& subject, const Frame& frame, const RunOptions& options) {
  const CompiledPass& pass = subject.pass();
  const bool mediump16 = pass.lowering.mediump16;
  const std::shared_ptr<const Trace> trace =
      recordPixel(lowerForTracing(pass.program, mediump16), subject.bindings, options, subject.size, kPixel, kEvents);
  const LaneResult& result = trace->lanes.at(trace->lane());
  const auto same = [](float first, float second) {
    return std::bit_cast<ir::Word>(first) == std::bit_cast<ir::Word>(second) || (first != first && second != second);
  };
  require(!result.finished || result.discarded || std::ranges::equal(result.colour, frame.at(kPixel), same),
          "the traced pixel differs from the picture's");
  DebugSession session(trace, std::make_shared<const TracedRun>(TracedRun{pass.program, subject.bindings, mediump16}));
  stepThrough(session);
  saveAndReopen(*trace);
}

// An outside compiler is too slow to start for each input.
bool needsCompiler(const Scene& scene) {
  const std::optional<Language> chosen = scene.code.options.language;
  return chosen && traitsOf(*chosen).hasOutsideCompiler && traitsOf(*chosen).machineLevel;
}

// `choice` picks one analysis, as running all of them would slow the search.
Reach play(Scene scene, std::size_t choice) {
  if (needsCompiler(scene)) return Reach::Read;
  scene.inputs.size = kSize;
  scene.inputs.cubeSide = kSize.height;
  scene.view.frame = std::min(scene.view.frame, 1);
  for (auto& [name, target] : scene.inputs.targets) target.size = kSize;
  for (auto& [name, draw] : scene.inputs.draws) {
    draw.instances = std::min(draw.instances, 2U);
    draw.vertices = std::min(draw.vertices.value_or(kVertices), kVertices);
  }
  const std::shared_ptr<const CompiledScene> compiled = compileScene(scene);
  compiled->messages();
  if (!compiled->ok()) return Reach::Read;

  AnalysisOptions options;
  options.run = {.threads = 1, .maxSteps = kSteps};
  try {
    const Player player(std::move(scene), compiled);
    const Frame frame = player.render(player.chosen(), {.run = options.run});
    const auto subject = std::make_shared<const AnalysedRun>(player, player.chosen(), options);
    player.uniforms(player.chosen());
    if (player.showsOwnOutput(player.chosen().pass)) traceAndCompare(*subject, frame, options.run);
    switch (choice % 4) {
      case 0: scanRun(*subject, {}, options); break;
      case 1: profileFrame(*subject, options); break;
      case 2: Explanation(subject, kPixel, {}, options).grow({.nodes = 20}, options); break;
      default: bytecode::listing(subject->program());
    }
  } catch (const InputError&) {
    return Reach::Read;
  }
  return Reach::Ran;
}

std::optional<Scene> sceneOrNothing(std::string_view bytes, const std::string& name) {
  try {
    return sceneFromText(std::string(bytes), name);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Reach playFile(std::string_view bytes, const std::string& name, std::optional<Language> language = {}) {
  std::optional<Scene> scene = sceneOrNothing(bytes, name);
  if (!scene) return Reach::Refused;
  if (language) {
    scene->code.options.language = language;
    scene->code.options.hlsl2021 = bytes.size() % 3 == 0;
    if (bytes.size() % 5 == 0) setMesh(*scene, 0, "quad");
  }
  scene->code.options.mediump16 = bytes.size() % 7 == 0;
  return play(std::move(*scene), bytes.size() / 4);
}

// `play` gives every target a small size, so the system's own sizes are worked out first.
Reach playSystem(Scene scene, std::size_t choice) {
  if (!scene.system || scene.system->failure) return Reach::Refused;
  usersPassBehind(scene);
  SystemPlan(scene).resultPass();
  const Scene reopened = sceneFromText(writeSceneJson(scene, ""), "saved.json");
  require(reopened.code.passes.size() == scene.code.passes.size(), "a saved scene has other passes");
  return play(std::move(scene), choice);
}

// An editor's questions make the front end go on past errors that stop a compile.
void askAsAnEditor(std::string_view bytes, Language language) {
  const std::string text = decodeText(bytes).text;
  const CompileRequest request{.language = language, .files = {{.name = "fuzzed", .text = text}}};
  indexShader(request);
  suggestInShader(request, "fuzzed", std::string_view(text).substr(0, text.size() * 2 / 3));
}

}  // namespace

Reach shader(std::string_view bytes) {
  askAsAnEditor(bytes, bytes.size() % 2 == 0 ? Language::Glsl : Language::Sksl);
  return playFile(bytes, "fuzzed");
}

Reach hlsl(std::string_view bytes) {
  askAsAnEditor(bytes, Language::Hlsl);
  return playFile(bytes, "fuzzed.hlsl", Language::Hlsl);
}

Reach wgsl(std::string_view bytes) {
  askAsAnEditor(bytes, Language::Wgsl);
  return playFile(bytes, "fuzzed.wgsl", Language::Wgsl);
}

Reach gdshader(std::string_view bytes) {
  askAsAnEditor(bytes, Language::Godot);
  return playFile(bytes, "fuzzed.gdshader");
}

Reach spirv(std::string_view bytes) { return playFile(bytes, "fuzzed.spv"); }

Reach scene(std::string_view bytes) {
  std::optional<Scene> scene = sceneOrNothing(bytes, "fuzzed.json");
  if (!scene) return Reach::Refused;
  try {
    sceneFromText(writeSceneJson(*scene, ""), "saved.json");
  } catch (const InputError& error) {
    throw std::logic_error("a scene that was saved does not open: " + error.describe());
  }
  return play(std::move(*scene), bytes.size());
}

Reach preset(std::string_view bytes) {
  static const ScratchFolder kFolder;
  if (!isRegularFile(kFolder.path("a.slang"))) {
    kFolder.write("a.slang", hostFileText("templates/retroarch-slang.glsl"));
    kFolder.write("a.glsl", hostFileText("templates/retroarch.glsl"));
    kFolder.write("base.slangp", "shaders = 1\nshader0 = a.slang\n");
  }
  std::optional<Scene> scene;
  try {
    scene = loadScene(kFolder.write("fuzzed.slangp", bytes));
  } catch (const InputError&) {
    return Reach::Refused;
  }
  return playSystem(std::move(*scene), bytes.size());
}

Reach hooks(std::string_view bytes) {
  std::optional<Scene> scene = sceneOrNothing(bytes, "fuzzed.glsl");
  return scene ? playSystem(std::move(*scene), bytes.size()) : Reach::Refused;
}

Reach trace(std::string_view bytes) {
  std::shared_ptr<const Trace> trace;
  try {
    trace = readTrace(bytes, "fuzzed.json");
  } catch (const InputError&) {
    return Reach::Refused;
  }
  DebugSession session(trace, nullptr);
  stepThrough(session);
  saveAndReopen(*trace);
  return Reach::Ran;
}

}  // namespace fragstep::fuzz
