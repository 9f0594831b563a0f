#include "core/frontends/spirv/front_end.h"

#include <string>
#include <utility>
#include <vector>

#include "core/frontends/spirv/compilers/external_compile.h"
#include "core/frontends/spirv/import.h"

namespace fragstep::spirv {
namespace {

LanguageTraits withBothStages(LanguageTraits traits) {
  traits.stages = {ir::Stage::Vertex, ir::Stage::Fragment};
  return traits;
}

class ImportingFrontEnd : public FrontEnd {
 public:
  ImportingFrontEnd(LanguageTraits traits, WatchSyntax watches)
      : FrontEnd(withBothStages(std::move(traits))), watches_(watches) {}

  std::optional<ir::Expr> compileExpression(ir::Module& module, std::string_view text,
                                            std::span<const ir::VariableId> visible,
                                            Diagnostics& diagnostics) const override {
    return watches_.compile(module, text, visible, diagnostics);
  }

  void recordExpression(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                        SymbolRecorder& recorder) const override {
    watches_.record(module, text, visible, recorder);
  }

  std::string typeName(const ir::Type& type) const override { return type.name(); }

 private:
  WatchSyntax watches_;
};

class BinaryFrontEnd final : public ImportingFrontEnd {
 public:
  explicit BinaryFrontEnd(WatchSyntax watches)
      : ImportingFrontEnd({.language = Language::Spirv,
                           .title = "SPIR-V",
                           .aliases = {"spir-v", "spv"},
                           .extensions = {".spv"},
                           .signatures = {"\x03\x02\x23\x07", "\x07\x23\x02\x03"},
                           .vocabulary = watches.vocabulary,
                           .machineLevel = true},
                          watches) {}

  int detect(const TextSample& /*sample*/) const override { return evidence::kNone; }

  CompileResult compile(const CompileRequest& request) const override {
    std::vector<std::string> fromDisk;
    const auto findSource = [&](const std::string& name, const std::string& embedded) -> std::optional<SourceFile> {
      const std::string fileName = name.substr(name.find_last_of("/\\") + 1);
      if (!embedded.empty() || fileName.empty() || !request.resolveSource) return std::nullopt;
      std::optional<SourceFile> found = request.resolveSource(fileName);
      if (found) fromDisk.push_back(found->path);
      return found;
    };
    const SourceFile& file = request.files.back();
    CompileResult result =
        importBinary(file.text, {file.name, request.entry, findSource, request.stage, request.rasterised});
    for (const std::string& path : fromDisk) {
      result.diagnostics.note({}, "the module holds no source text, so its lines are shown in '" + path +
                                      "', which may have changed since");
    }
    return result;
  }
};

class OutsideFrontEnd final : public ImportingFrontEnd {
 public:
  using Detector = int (*)(const TextSample& sample);

  OutsideFrontEnd(LanguageTraits traits, Detector detector, WatchSyntax watches)
      : ImportingFrontEnd(throughCompiler(std::move(traits)), watches), detector_(detector) {}

  int detect(const TextSample& sample) const override { return detector_(sample); }

  CompileResult compile(const CompileRequest& request) const override {
    return compileExternally(traits().language, request);
  }

 private:
  static LanguageTraits throughCompiler(LanguageTraits traits) {
    traits.machineLevel = traits.needsOutsideCompiler = true;
    return traits;
  }

  Detector detector_;
};

int detectHlsl(const TextSample& sample) {
  if (sample.survey.lacksAny({"SV_Target", "SV_TARGET", "SV_Target0", "SV_TARGET0", "SV_Position", "SV_POSITION"})) {
    return evidence::kOwnSyntax;
  }
  if (sample.named != Language::Hlsl) return evidence::kNone;
  // `float4 main(float2 p)` begins an SkSL shader too, so the extension decides.
  const Survey::Function* main = sample.survey.function("main");
  return main != nullptr && main->returnType != "void" ? evidence::kOwnSyntax : evidence::kExtension;
}

int detectSlang(const TextSample& sample) {
  return sample.named == Language::Slang ? evidence::kOwnExtension : evidence::kNone;
}

int detectWgsl(const TextSample& sample) {
  if (sample.named == Language::Wgsl) return evidence::kOwnExtension;
  const bool hasEntry = sample.survey.mentions("fn") && (sample.text.find("@fragment") != std::string_view::npos ||
                                                         sample.text.find("@vertex") != std::string_view::npos);
  return hasEntry ? evidence::kOwnSyntax : evidence::kNone;
}

// Slang's words are among these.
const Vocabulary& hlslVocabulary() {
  static const Vocabulary kWords{
      .keywords =
          "cbuffer column_major do enum extension import in inline inout interface let linear namespace "
          "nointerpolation out packoffset precise register row_major static typedef uniform var",
      .types = "void vector matrix ConstantBuffer ParameterBlock StructuredBuffer",
      .sizedTypes = "bool int uint float half double min16float",
      .builtIns = "asfloat asint asuint atan2 clip ddx ddy frac lerp mad mul rcp rsqrt sincos Load Sample SampleLevel",
      .extensions = {".hlsl", ".hlsli", ".slang"}};
  return kWords;
}

const Vocabulary& wgslVocabulary() {
  static const Vocabulary kWords{
      .keywords =
          "alias const_assert continuing diagnostic enable fn let loop override private requires storage "
          "uniform var",
      .types = "array bool f16 f32 i32 u32 ptr",
      .sizedTypes = "vec mat",
      .scalarSuffixes = "fhiu",
      .typePrefixes = {"texture_", "sampler"},
      .builtIns = "atan2 dpdx dpdy faceForward inverseSqrt select",
      .nestedComments = true,
      .atAttributes = true,
      .extensions = {".wgsl"}};
  return kWords;
}

}  // namespace

std::unique_ptr<const FrontEnd> makeSpirvFrontEnd(WatchSyntax watches) {
  return std::make_unique<BinaryFrontEnd>(watches);
}

std::unique_ptr<const FrontEnd> makeHlslFrontEnd(WatchSyntax watches) {
  return std::make_unique<OutsideFrontEnd>(
      LanguageTraits{
          .language = Language::Hlsl, .title = "HLSL", .extensions = {".hlsl"}, .vocabulary = &hlslVocabulary()},
      detectHlsl, watches);
}

std::unique_ptr<const FrontEnd> makeSlangFrontEnd(WatchSyntax watches) {
  return std::make_unique<OutsideFrontEnd>(
      LanguageTraits{
          .language = Language::Slang, .title = "Slang", .extensions = {".slang"}, .vocabulary = &hlslVocabulary()},
      detectSlang, watches);
}

std::unique_ptr<const FrontEnd> makeWgslFrontEnd(WatchSyntax watches) {
  return std::make_unique<OutsideFrontEnd>(
      LanguageTraits{
          .language = Language::Wgsl, .title = "WGSL", .extensions = {".wgsl"}, .vocabulary = &wgslVocabulary()},
      detectWgsl, watches);
}

}  // namespace fragstep::spirv
