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
  OutsideFrontEnd(LanguageTraits traits, Detector detector, WatchSyntax watches)
      : ImportingFrontEnd(throughCompiler(std::move(traits)), watches), detector_(detector) {}

  int detect(const TextSample& sample) const override { return detector_(sample); }

  CompileResult compile(const CompileRequest& request) const override {
    return compileExternally(traits().language, request);
  }

 private:
  static LanguageTraits throughCompiler(LanguageTraits traits) {
    traits.recordsSymbols = false;
    traits.notation = ir::Notation::Glsl;
    traits.machineLevel = traits.hasOutsideCompiler = true;
    return traits;
  }

  Detector detector_;
};

}  // namespace

std::unique_ptr<const FrontEnd> makeSpirvFrontEnd(WatchSyntax watches) {
  return std::make_unique<BinaryFrontEnd>(watches);
}

std::unique_ptr<const FrontEnd> makeOutsideFrontEnd(LanguageTraits traits, Detector detector, WatchSyntax watches) {
  return std::make_unique<OutsideFrontEnd>(std::move(traits), detector, watches);
}

}  // namespace fragstep::spirv
