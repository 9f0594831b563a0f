#include "interpreter/scene/compile/pass_compiler.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/support/error.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/compile/unhosted_requests.h"
#include "interpreter/scene/compile/varyings.h"
#include "interpreter/scene/hosts/wrapping.h"
#include "interpreter/scene/messages.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/pictures/picture_file.h"

namespace fragstep {
namespace {

class PassCompiler {
 public:
  PassCompiler(const SceneCode& code, std::size_t index, std::shared_ptr<SourceReader> reader)
      : code_(code), source_(code.passes[index]), reader_(std::move(reader)) {}

  CompiledPass compile() {
    pass_.name = source_.name;
    pass_.kind = source_.kind;
    pass_.host = &hostNamed("plain");
    pass_.lowering.mediump16 = code_.options.mediump16;
    const auto module = std::make_shared<ir::Module>();
    try {
      CompileResult result = makeModule();
      binary_ = std::move(result.binary);
      *module = std::move(result.module);
      pass_.diagnostics = std::move(result.diagnostics);
      if (!pass_.diagnostics.hasErrors()) adapt(*module);
      if (!pass_.diagnostics.hasErrors()) pass_.program = bytecode::generate(module);
    } catch (const InputError& error) {
      pass_.diagnostics.add({}, asProblemOfShader(error));
    }
    pass_.module = module;
    pass_.hostTitle = pass_.host->title;
    pass_.alpha = source_.kind == PassKind::Image ? pass_.host->alpha : AlphaMode::Ignored;
    return std::move(pass_);
  }

  const std::string& binary() const { return binary_; }

 private:
  std::optional<Language> binaryLanguage() const {
    const SceneSource& source = source_.source;
    if (const auto chosen = code_.options.language) return traitsOf(*chosen).isBinary() ? chosen : std::nullopt;
    if (source.text) return languageOfSignature(*source.text);
    return isRegularFile(source.path) ? languageOfSignature(readFileStart(source.path, kSignatureBytes)) : std::nullopt;
  }

  CompileResult makeModule() {
    if (!code_.options.host.empty()) pass_.host = &hostNamed(code_.options.host);
    if (const std::optional<Language> binary = binaryLanguage()) {
      pass_.language = *binary;
      return fragstep::compile(requestForBinary(*binary, source_.source, code_.options, *reader_));
    }
    CompileRequest request = readRequest();
    Survey survey = surveyShader(request);
    std::optional<Language> chosen = languageOfHost(pass_.host->name);
    if (!chosen) chosen = code_.options.language;
    request.language = pass_.language = chosen ? *chosen : detectLanguage(request.files.back(), survey);
    const LanguageTraits& traits = traitsOf(pass_.language);
    if (!traits.ownHost.empty()) return compileInOwnHost(std::move(request), survey);
    if (!traits.detectsHost) {
      return fragstep::compile(requestForText(pass_.language, source_.source, code_.options, *reader_));
    }

    if (code_.options.host.empty())
      pass_.host = source_.kind == PassKind::Cubemap ? &hostNamed("shadertoy") : &detectHost(survey);
    const HostDialect* dialect = pass_.host->dialect;
    // A phone runs OpenGL ES, and files without a version often ask for mediump only under GL_ES.
    const bool onPhone = code_.options.mediump16 && dialect == nullptr && !survey.hasVersionLine;
    // The survey must see the text as the compile will, and the dialect's macros decide what `#if` keeps.
    if (dialect != dialect_ || onPhone) {
      assumeDialect(request, dialect);
      if (onPhone) request.preprocessor.defines.emplace_back("GL_ES", "1");
      survey = surveyShader(request);
    }
    pass_.vRunsDown = vRunsDown(*pass_.host, survey);
    return compileInHost(request, survey);
  }

  CompileRequest readRequest() {
    CompileRequest request;
    if (code_.common) request.files.push_back(reader_->read(*code_.common));
    request.files.push_back(reader_->read(source_.source));
    const std::string home = folderOf(source_.source.path.empty() ? source_.source.container : source_.source.path);
    request.preprocessor.resolveInclude = [reader = reader_, home](std::string_view name, bool /*angled*/,
                                                                   const SourceFile& includer) {
      return reader->findInclude(name, includer, home);
    };
    assumeDialect(request, code_.options.host.empty() ? guessDialect(request.files) : pass_.host->dialect);
    return request;
  }

  void assumeDialect(CompileRequest& request, const HostDialect* dialect) {
    const HostDialect assumed = dialect != nullptr ? *dialect : HostDialect{};
    std::map<std::string, std::string> defines = code_.options.defines;
    for (const HostMacro& macro : assumed.macros) defines.emplace(macro.name, macro.value);
    request.preprocessor.defines.assign(defines.begin(), defines.end());
    request.preprocessor.assumedVersion = assumed.version;
    dialect_ = dialect;
  }

  CompileResult compileInOwnHost(CompileRequest request, const Survey& survey) {
    pass_.host = &hostNamed(traitsOf(request.language).ownHost);
    assumeDialect(request, nullptr);
    request.strictEs2 = code_.options.strictEs2;
    request.resolveChild = [reader = reader_, language = request.language,
                            textures = source_.textures](std::string_view child) -> std::optional<SourceFile> {
      const auto bound = textures.find(std::string(child));
      if (bound == textures.end() || bound->second.paths.size() != 1) return std::nullopt;
      const std::string& path = bound->second.paths.front();
      const bool named = languageOfExtension(path) == language;
      if (!named && (!isRegularFile(path) || !isTextFile(path))) return std::nullopt;
      return reader->read({.name = path, .path = path});
    };
    pass_.request = wrapShader(std::move(request), {*pass_.host, survey, source_.kind, code_.options.entry, {}});
    return fragstep::compile(pass_.request);
  }

  static bool isTextFile(const std::string& path) {
    const std::string start = readFileStart(path, 64);
    const bool wide = start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
    return wide || (!startsLikePicture(start) && start.find('\0') == std::string::npos);
  }

  std::optional<ir::Dimension> boundDimension(int channel) const {
    const auto bound = source_.textures.find(channelName(channel));
    if (bound == source_.textures.end()) return std::nullopt;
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
    Wrapping wrapping{*pass_.host, survey, source_.kind, code_.options.entry, {}};
    for (int channel = 0; channel < kChannels; ++channel) {
      wrapping.channels[channel] = boundDimension(channel).value_or(ir::Dimension::Two);
    }
    pass_.request = wrapShader(request, wrapping);
    CompileResult result = fragstep::compile(pass_.request);
    if (!result.ok() && pass_.host->hasChannels) tryCubeChannels(request, wrapping, result);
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
      pass_.request = std::move(wrapped);
      result = std::move(attempt);
      return;
    }
  }

  std::map<std::string, std::string> varyingsFor(const ir::Module& module) const {
    std::map<std::string, std::string> varyings = code_.options.varyings;
    if (!pass_.vRunsDown || module.origin == ir::Origin::TopLeft) return varyings;
    for (const ir::Variable& variable : module.variables) {
      if (variable.storage != ir::Storage::Input || variable.type != ir::Type::vector(ir::Scalar::Float, 2)) continue;
      varyings.emplace(variable.name, "vec2(uv.x, 1.0 - uv.y)");
    }
    return varyings;
  }

  void adapt(ir::Module& module) {
    if (pass_.host->origin == ir::Origin::TopLeft) module.origin = ir::Origin::TopLeft;
    Varyings varyings = compileVaryings(module, varyingsFor(module), pass_.lowering, pass_.diagnostics);
    pass_.inputs = std::move(varyings.expressions);
    pass_.varyings = std::move(varyings.program);
    if (code_.options.output.empty() || source_.kind != PassKind::Image) return;
    const auto chosen = std::ranges::find(module.outputs, code_.options.output, &ir::Output::name);
    if (chosen != module.outputs.end() && chosen->role == ir::Output::Role::Colour) {
      std::rotate(module.outputs.begin(), chosen, chosen + 1);
      return;
    }
    std::vector<std::string_view> names;
    names.reserve(module.outputs.size());
    for (const ir::Output& output : module.outputs) {
      if (output.role == ir::Output::Role::Colour) names.emplace_back(output.name);
    }
    throw InputError(source_.source.name, fmt::format("there is no output '{}'; the outputs are: {}",
                                                      code_.options.output, fmt::join(names, ", ")));
  }

  const SceneCode& code_;
  const Pass& source_;
  std::shared_ptr<SourceReader> reader_;
  CompiledPass pass_;
  std::string binary_;                    // Empty unless the pass is compiled through SPIR-V.
  const HostDialect* dialect_ = nullptr;  // The dialect that the request now assumes.
};

}  // namespace

CompiledPass compilePass(const SceneCode& code, std::size_t index, const std::shared_ptr<SourceReader>& reader) {
  return PassCompiler(code, index, reader).compile();
}

std::string controlFlowGraphOf(const SceneCode& code, std::size_t index) {
  PassCompiler compiler(code, index, std::make_shared<SourceReader>(Overlay{}, code.options.includeFolders));
  const CompiledPass pass = compiler.compile();
  if (!compiler.binary().empty()) return controlFlowGraphOfBinary(compiler.binary(), code.options.entry);
  if (!pass.ok()) return {};
  throw InputError(code.passes[index].source.name,
                   "only SPIR-V, HLSL, Slang and WGSL pass through a control-flow graph");
}

}  // namespace fragstep
