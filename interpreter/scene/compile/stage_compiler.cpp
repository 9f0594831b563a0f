#include "interpreter/scene/compile/stage_compiler.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/frontends/stage_detection.h"
#include "core/ir/stage_names.h"
#include "core/support/error.h"
#include "core/support/typed_text.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/pipeline/draw.h"
#include "interpreter/scene/compile/unhosted_requests.h"
#include "interpreter/scene/compile/varyings.h"
#include "interpreter/scene/hosts/other_families.h"
#include "interpreter/scene/hosts/wrapping.h"
#include "interpreter/scene/messages.h"
#include "interpreter/scene/output_choices.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/pictures/picture_file.h"

namespace fragstep {
namespace {

bool isTestedByDirective(const std::string& macro, std::string_view text) {
  for (std::size_t at = text.find(macro); at != std::string_view::npos; at = text.find(macro, at + 1)) {
    const std::size_t lineStart = text.rfind('\n', at) + 1;
    if (text[text.find_first_not_of(" \t", lineStart)] == '#') return true;
  }
  return false;
}

class StageCompiler {
 public:
  StageCompiler(const SceneCode& code, const Pass& pass, StageOrder order, std::shared_ptr<SourceReader> reader)
      : code_(code), pass_(pass), order_(std::move(order)), options_(order_.options), reader_(std::move(reader)) {}

  CompiledStage compile() {
    stage_.name = pass_.name;
    stage_.kind = pass_.kind;
    stage_.host = &hostNamed("plain");
    stage_.lowering.mediump16 = options_.mediump16;
    stage_.lowering.behaviours = options_.behaviours;
    const auto module = std::make_shared<ir::Module>();
    try {
      CompileResult result = makeModule();
      binary_ = std::move(result.binary);
      *module = std::move(result.module);
      stage_.diagnostics = std::move(result.diagnostics);
      stage_.parameters.insert(stage_.parameters.begin(), result.parameters.begin(), result.parameters.end());
      stage_.declaredDraw = result.draw;
      if (stage_.host->readProject != nullptr) stage_.host->readProject(home(), stage_.parameters);
      if (!stage_.diagnostics.hasErrors() && !isVertex()) adapt(*module);
      if (!stage_.diagnostics.hasErrors()) stage_.program = bytecode::generate(module);
      if (stage_.program && module->rasterised) stage_.lowering.outputs = outputsOfDraw(*stage_.program);
    } catch (const InputError& error) {
      stage_.diagnostics.add({}, asProblemOfShader(error));
    }
    if (!stage_.ok()) nameOtherFamily(*module);
    stage_.module = module;
    stage_.hostTitle = stage_.host->title;
    stage_.alpha = pass_.kind == PassKind::Image ? stage_.host->alpha : AlphaMode::Ignored;
    return std::move(stage_);
  }

  const std::string& binary() const { return binary_; }

 private:
  bool isVertex() const { return order_.stage == ir::Stage::Vertex; }
  std::string home() const {
    return folderOf(order_.source.path.empty() ? order_.source.container : order_.source.path);
  }

  // One line that names the file's family says more than the errors that its syntax causes.
  void nameOtherFamily(ir::Module& module) try {
    const std::vector<Diagnostic>& problems = stage_.diagnostics.all();
    const auto has = [&](ProblemKind kind) { return std::ranges::count(problems, kind, &Problem::kind) > 0; };
    if (order_.made || has(ProblemKind::NotRunHere) || binaryLanguage()) return;
    const SourceFile file = reader_->read(order_.source);
    if (module.sources.size() == 0) module.sources.add(file);
    if (std::optional<Problem> refusal = refusalOfFamily(file, has(ProblemKind::MissingInclude))) {
      stage_.diagnostics = {};
      stage_.diagnostics.add({}, std::move(*refusal));
    }
  } catch (const InputError&) {
    return;  // The file cannot be read, and the diagnostics say so.
  }

  CompileRequest forStage(CompileRequest request) const {
    request.stage = order_.stage;
    request.preprocessor.stage = isVertex() ? "vertex" : "fragment";
    request.rasterised = !isVertex() && pass_.vertex;
    return request;
  }

  std::optional<Language> binaryLanguage() const {
    const SceneSource& source = order_.source;
    if (const auto chosen = options_.language) return traitsOf(*chosen).isBinary() ? chosen : std::nullopt;
    if (source.text) return languageOfSignature(*source.text);
    return isRegularFile(source.path) ? languageOfSignature(readFileStart(source.path, kSignatureBytes)) : std::nullopt;
  }

  CompileResult makeModule() {
    if (order_.made) {
      stage_.language = Language::Glsl;
      stage_.request = forStage({.language = stage_.language, .files = {reader_->read(order_.source)}});
      return fragstep::compile(stage_.request);
    }
    if (!options_.host.empty()) stage_.host = &hostNamed(options_.host);
    if (const std::optional<Language> binary = binaryLanguage()) {
      stage_.language = *binary;
      return fragstep::compile(forStage(requestForBinary(*binary, order_.source, options_, *reader_)));
    }
    CompileRequest request = readRequest();
    Survey survey = surveyShader(request);
    std::optional<Language> chosen = languageOfHost(stage_.host->name);
    if (!chosen) chosen = options_.language;
    const Host* told = options_.host.empty() ? hostToldBy(request.files.back().code(), survey) : stage_.host;
    const Language detected = chosen ? *chosen : detectLanguage(request.files.back(), survey);
    const bool toldAsGlsl = !chosen && told != nullptr && told->isToldBy != nullptr && !traitsOf(detected).declaresDraw;
    request.language = stage_.language = toldAsGlsl ? kDefaultLanguage : detected;
    const LanguageTraits& traits = traitsOf(stage_.language);
    if (!traits.ownHost.empty()) {
      if (pass_.vertex && !traits.declaresDraw)
        throw InputError("", fmt::format("a shader in {} cannot be drawn on a mesh", nameOf(stage_.language)));
      return compileInOwnHost(std::move(request), survey);
    }
    if (!traits.detectsHost) return compileUnhosted();

    const Host& host = told != nullptr ? *told : hostOf(survey);
    const bool alone = options_.host.empty() && code_.passes.size() == 1 && !code_.common;
    const Host* variant = alone ? variantOfHost(host, survey) : nullptr;
    return variant != nullptr ? compileInHostOrVariant(host, *variant, request, survey)
                              : compileInDialectOf(host, std::move(request), std::move(survey));
  }

  CompileResult compileInHostOrVariant(const Host& host, const Host& variant, const CompileRequest& request,
                                       const Survey& survey) {
    const std::string& path = order_.source.path;
    if (!path.empty() && lowerCase(folderOf(absolutePath(path))).find(variant.name) != std::string::npos)
      return compileInDialectOf(variant, request, survey);
    const HostDialect* assumed = dialect_;
    CompileResult result = compileInDialectOf(host, request, survey);
    if (result.ok()) return result;
    CompiledStage failed = stage_;
    dialect_ = assumed;
    CompileResult attempt = compileInDialectOf(variant, request, survey);
    if (!attempt.ok()) {
      stage_ = std::move(failed);
      return result;
    }
    // The error may be a true one, so it stays in sight. Both compiles number their files alike.
    const Diagnostic& error = *std::ranges::find(result.diagnostics.all(), Severity::Error, &Diagnostic::severity);
    const bool sameFiles = result.module.sources.size() == attempt.module.sources.size();
    attempt.diagnostics.note(sameFiles ? error.span : Span{},
                             fmt::format("this is taken to be for {}, because for {} it is an error: {}", variant.title,
                                         host.title, error.message));
    return attempt;
  }

  CompileResult compileInDialectOf(const Host& host, CompileRequest request, Survey survey) {
    stage_.host = &host;
    const HostDialect* dialect = stage_.host->dialect;
    if (isVertex() && dialect != nullptr && !dialect->binding) dialect = nullptr;
    // A phone runs OpenGL ES, and files without a version often ask for mediump only under GL_ES.
    const bool onPhone = options_.mediump16 && dialect == nullptr && !survey.hasVersionLine;
    // The survey must see the text as the compile will, and the dialect's macros decide what `#if` keeps.
    if (dialect != dialect_ || onPhone) {
      assumeDialect(request, dialect);
      if (onPhone) request.preprocessor.defines.emplace_back("GL_ES", "1");
      survey = surveyShader(request);
    }
    stage_.vRunsDown = vRunsDown(*stage_.host, survey);
    return compileInHost(request, survey);
  }

  CompileResult compileUnhosted() {
    CompileRequest request = forStage(requestForText(stage_.language, order_.source, options_, reader_));
    request.throughSpirv = request.throughSpirv || order_.wantsBinary;
    // HLSL often has a struct called VERTEX, which the macro of that name would replace.
    std::erase_if(request.preprocessor.defines, [&](const auto& macro) {
      return order_.stageMacros.contains(macro.first) && !isTestedByDirective(macro.first, request.files.back().code());
    });
    CompileResult result = fragstep::compile(request);
    if (!traitsOf(result.module.language).machineLevel) stage_.request = std::move(request);
    return result;
  }

  const Host& hostOf(const Survey& survey) const {
    if (!isVertex()) return pass_.kind == PassKind::Cubemap ? hostNamed("shadertoy") : detectHost(survey);
    const Host* own = detectVertexHost(survey);
    return own != nullptr ? *own : hostNamed("plain");
  }

  CompileRequest readRequest() {
    CompileRequest request = forStage({});
    if (code_.common) request.files.push_back(reader_->read(*code_.common));
    request.files.push_back(reader_->read(order_.source));
    request.preprocessor.resolveInclude = [reader = reader_, home = home()](std::string_view name, bool /*angled*/,
                                                                            const SourceFile& includer) {
      return reader->findInclude(name, includer, home);
    };
    assumeDialect(request, options_.host.empty() ? guessDialect(request.files) : stage_.host->dialect);
    return request;
  }

  void assumeDialect(CompileRequest& request, const HostDialect* dialect) {
    const HostDialect assumed = dialect != nullptr ? *dialect : HostDialect{};
    std::map<std::string, std::string> defines = options_.defines;
    for (const HostMacro& macro : assumed.macros) defines.emplace(macro.name, macro.value);
    const std::string_view stageMacro = isVertex() ? assumed.vertexMacro : assumed.fragmentMacro;
    if (!stageMacro.empty()) defines.emplace(stageMacro, "1");
    if (pass_.vertex && !stage_.host->isRecorded) {
      for (const HostMacro& macro : meshMacrosIn(request.files)) defines.emplace(macro.name, macro.value);
    }
    request.preprocessor.defines.assign(defines.begin(), defines.end());
    request.preprocessor.assumedVersion = assumed.version;
    dialect_ = dialect;
  }

  CompileResult compileInOwnHost(CompileRequest request, const Survey& survey) {
    stage_.host = &hostNamed(traitsOf(request.language).ownHost);
    assumeDialect(request, stage_.host->dialect);
    request.strictEs2 = options_.strictEs2;
    request.resolveChild = [reader = reader_, language = request.language,
                            textures = pass_.textures](std::string_view child) -> std::optional<SourceFile> {
      const auto bound = textures.find(std::string(child));
      if (bound == textures.end() || bound->second.paths.size() != 1) return std::nullopt;
      const std::string& path = bound->second.paths.front();
      const bool named = languageOfExtension(path) == language;
      if (!named && (!isRegularFile(path) || !isTextFile(path))) return std::nullopt;
      return reader->read({.name = path, .path = path});
    };
    stage_.request = wrapShader(std::move(request), {*stage_.host, survey, pass_.kind, options_.entry, {}});
    return fragstep::compile(stage_.request);
  }

  static bool isTextFile(const std::string& path) {
    const std::string start = readFileStart(path, 64);
    const bool wide = start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
    return wide || (!startsLikePicture(start) && start.find('\0') == std::string::npos);
  }

  std::optional<ir::Dimension> boundDimension(int channel) const {
    const auto bound = pass_.textures.find(channelName(channel));
    if (bound == pass_.textures.end()) return std::nullopt;
    const TextureInput& input = bound->second;
    if (input.kind == TextureInput::Kind::Pass) {
      const std::optional<std::size_t> writer = findPass(code_, input.name);
      if (writer && code_.passes[*writer].kind == PassKind::Cubemap) return ir::Dimension::Cube;
    }
    if (input.dimension) return input.dimension;
    if (input.paths.size() == 6) return ir::Dimension::Cube;
    if (input.layers > 0 || input.paths.size() > 1) return ir::Dimension::Three;
    return input.paths.empty() ? std::nullopt : declaredDimensionOf(input.paths.front());
  }

  CompileResult compileInHost(const CompileRequest& request, const Survey& survey) {
    Wrapping wrapping{*stage_.host, survey, pass_.kind, options_.entry, {}};
    for (int channel = 0; channel < kChannels; ++channel) {
      wrapping.channels[channel] = boundDimension(channel).value_or(ir::Dimension::Two);
    }
    if (stage_.host->readHeader != nullptr) {
      // A vertex shader in a file of its own shares the fragment shader's header.
      const SourceFile shader = order_.source == pass_.source ? request.files.back() : reader_->read(pass_.source);
      try {
        HostHeader header = stage_.host->readHeader(shader);
        stage_.parameters = std::move(header.parameters);
        wrapping.declarations = std::move(header.declarations);
      } catch (const InputError& error) {
        return resultOfBadHeader(shader, error.problem());
      }
    }
    stage_.request = wrapShader(request, wrapping);
    CompileResult result = fragstep::compile(stage_.request);
    if (!result.ok() && stage_.host->hasChannels) tryCubeChannels(request, wrapping, result);
    return result;
  }

  // Pasted code does not say which channels were cubemaps, but only one choice of types compiles.
  void tryCubeChannels(const CompileRequest& request, const Wrapping& wrapping, CompileResult& result) {
    const auto aboutSampling = [](const Diagnostic& problem) {
      return problem.message.find("sampler") != std::string::npos;
    };
    if (std::ranges::none_of(result.diagnostics.all(), aboutSampling)) return;
    unsigned open = 0;
    for (int channel = 0; channel < kChannels; ++channel) {
      if (!boundDimension(channel) && wrapping.survey.lacks(channelName(channel))) open |= 1U << channel;
    }
    for (unsigned cubes = 1; cubes <= open; ++cubes) {
      if ((cubes & ~open) != 0) continue;
      Wrapping guess = wrapping;
      for (unsigned bits = cubes; bits != 0; bits &= bits - 1)
        guess.channels[std::countr_zero(bits)] = ir::Dimension::Cube;
      CompileRequest wrapped = wrapShader(request, guess);
      CompileResult attempt = fragstep::compile(wrapped);
      if (!attempt.ok()) continue;
      stage_.request = std::move(wrapped);
      result = std::move(attempt);
      return;
    }
  }

  std::map<std::string, std::string> varyingsFor(const ir::Module& module) const {
    std::map<std::string, std::string> varyings = options_.varyings;
    for (const HostInput& input : stage_.host->inputs) varyings.emplace(input.name, input.expression);
    if (!stage_.vRunsDown || module.origin == ir::Origin::TopLeft) return varyings;
    for (const ir::Variable& variable : module.variables) {
      if (variable.storage != ir::Storage::Input || variable.type != ir::Type::vector(ir::Scalar::Float, 2)) continue;
      varyings.emplace(variable.name, "vec2(uv.x, 1.0 - uv.y)");
    }
    return varyings;
  }

  void adapt(ir::Module& module) {
    if (stage_.host->origin == ir::Origin::TopLeft || pass_.topLeftOrigin) module.origin = ir::Origin::TopLeft;
    if (!pass_.vertex) {
      Varyings varyings = compileVaryings(module, varyingsFor(module), stage_.lowering, stage_.diagnostics);
      stage_.inputs = std::move(varyings.expressions);
      stage_.namedInputs = std::move(varyings.named);
      stage_.varyings = std::move(varyings.program);
    }
    if (options_.output.empty() || pass_.kind != PassKind::Image) return;
    const auto chosen = std::ranges::find_if(module.outputs, [&](const ir::Output& output) {
      return output.role == ir::Output::Role::Colour && ir::isCalled(output, options_.output);
    });
    if (chosen != module.outputs.end()) {
      // A draw of a mesh shows its first target, and so the output at that location.
      if (pass_.vertex) std::swap(chosen->location, module.outputs.front().location);
      std::rotate(module.outputs.begin(), chosen, chosen + 1);
      return;
    }
    const std::vector<std::string> names = outputChoicesOf(module);
    throw InputError(order_.source.name,
                     fmt::format("there is no output '{}'{}{}", options_.output,
                                 names.empty() ? "" : "; the outputs are: ", fmt::join(names, ", ")));
  }

  const SceneCode& code_;
  const Pass& pass_;
  StageOrder order_;
  const CompileOptions& options_;
  std::shared_ptr<SourceReader> reader_;
  CompiledStage stage_;
  std::string binary_;                    // Empty unless the pass is compiled through SPIR-V.
  const HostDialect* dialect_ = nullptr;  // The dialect that the request now assumes.
};

}  // namespace

StageOrder orderOf(const SceneCode& code, const Pass& pass, ir::Stage stage) {
  const bool forVertex = stage == ir::Stage::Vertex;
  StageOrder order{stage, forVertex ? *pass.vertex->source : pass.source, code.options};
  if (forVertex || !pass.entry.empty()) order.options.entry = forVertex ? pass.vertex->entry : pass.entry;
  for (const auto& [name, value] : pass.defines) order.options.defines[name] = value;
  // A GLSL file that holds both stages tells them apart by one of these macros.
  if (pass.vertex && pass.vertex->source == pass.source && pass.vertex->entry.empty()) {
    const std::string name = forVertex ? "VERTEX" : "FRAGMENT";
    for (const std::string& macro : {name, name + "_SHADER"}) {
      if (order.options.defines.emplace(macro, "1").second) order.stageMacros.insert(macro);
    }
  }
  return order;
}

CompiledStage compileStage(const SceneCode& code, const Pass& pass, StageOrder order,
                           std::shared_ptr<SourceReader> reader) {
  return StageCompiler(code, pass, std::move(order), std::move(reader)).compile();
}

std::string controlFlowGraphOf(const SceneCode& code, std::size_t index) {
  const Pass& source = code.passes[index];
  StageOrder order = orderOf(code, source, ir::Stage::Fragment);
  order.wantsBinary = true;
  StageCompiler compiler(code, source, order, std::make_shared<SourceReader>(Overlay{}, code.options));
  const CompiledStage pass = compiler.compile();
  if (!compiler.binary().empty()) return controlFlowGraphOfBinary(compiler.binary(), order.options.entry);
  if (!pass.ok() && traitsOf(pass.language).notation == ir::Notation::Glsl) return {};
  // Our own front end would not repeat what went wrong outside.
  const auto failure = std::ranges::find(pass.diagnostics.all(), Severity::Error, &Diagnostic::severity);
  if (failure != pass.diagnostics.all().end()) throw InputError(locate(*failure, pass.module->sources));
  throw InputError(source.source.name, "only SPIR-V, HLSL, Slang and WGSL pass through a control-flow graph");
}

}  // namespace fragstep
