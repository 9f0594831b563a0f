#include "core/frontends/wgsl/front_end.h"

#include "core/frontends/wgsl/compile.h"
#include "core/frontends/wgsl/recognition.h"

namespace fragstep::wgsl {
namespace {

class WgslFrontEnd final : public FrontEnd {
 public:
  WgslFrontEnd() : FrontEnd(languageTraits()) {}

  int detect(const TextSample& sample) const override { return wgsl::detect(sample); }
  CompileResult compile(const CompileRequest& request) const override { return compileShader(request); }

  std::optional<ir::Expr> compileExpression(ir::Module& module, std::string_view text,
                                            std::span<const ir::VariableId> visible,
                                            Diagnostics& diagnostics) const override {
    return compileWatch(module, text, visible, diagnostics, nullptr);
  }

  void recordExpression(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                        SymbolRecorder& recorder) const override {
    Diagnostics diagnostics;
    compileWatch(module, text, visible, diagnostics, &recorder);
  }

  std::string typeName(const ir::Type& type) const override { return type.name(ir::Notation::Wgsl); }
};

}  // namespace

std::unique_ptr<const FrontEnd> makeFrontEnd() { return std::make_unique<WgslFrontEnd>(); }

}  // namespace fragstep::wgsl
