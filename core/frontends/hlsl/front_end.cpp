#include "core/frontends/hlsl/front_end.h"

#include <string>

#include "core/frontends/hlsl/compile.h"
#include "core/frontends/hlsl/context/numeric.h"
#include "core/frontends/hlsl/recognition.h"

namespace fragstep::hlsl {
namespace {

class HlslFrontEnd final : public FrontEnd {
 public:
  HlslFrontEnd() : FrontEnd(languageTraits()) {}

  int detect(const TextSample& sample) const override { return hlsl::detect(sample); }
  CompileResult compile(const CompileRequest& request) const override { return compileShader(request); }

  std::optional<ir::Expr> compileExpression(ir::Module& module, std::string_view text,
                                            std::span<const ir::VariableId> visible,
                                            Diagnostics& diagnostics) const override {
    return compileWatch(module, text, visible, diagnostics);
  }

  void recordExpression(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                        SymbolRecorder& recorder) const override {
    Diagnostics ignored;
    compileWatch(module, text, visible, ignored, &recorder);
  }

  std::string typeName(const ir::Type& type) const override { return nameOf(type); }
  std::string describe(const ir::Module& module) const override {
    return module.version.number == 2021 ? "HLSL 2021" : "HLSL";
  }
};

}  // namespace

std::unique_ptr<const FrontEnd> makeFrontEnd() { return std::make_unique<HlslFrontEnd>(); }

}  // namespace fragstep::hlsl
