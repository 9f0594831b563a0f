#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/common/language_traits.h"
#include "core/frontends/common/survey.h"

namespace fragstep {

// Text whose language is to be found.
struct TextSample {
  std::string_view text;
  const Survey& survey;
  std::optional<Language> named;  // What the file's extension suggests.
};

// How strongly a sample points to a language. The front end with the highest score gets the text.
namespace evidence {
inline constexpr int kNone = 0;
inline constexpr int kDefault = 1;
inline constexpr int kTypicalWord = 2;
inline constexpr int kExtension = 3;  // People also give other languages this extension.
inline constexpr int kEntryPoint = 4;
inline constexpr int kOwnSyntax = 5;
inline constexpr int kOwnExtension = 6;  // No other language is given this extension.
}  // namespace evidence

// One language. core/frontends/front_ends.h lists them all.
class FrontEnd {
 public:
  explicit FrontEnd(LanguageTraits traits) : traits_(std::move(traits)) {}
  virtual ~FrontEnd() = default;
  FrontEnd(const FrontEnd&) = delete;
  FrontEnd& operator=(const FrontEnd&) = delete;

  const LanguageTraits& traits() const { return traits_; }

  // Gives a score from `evidence`.
  virtual int detect(const TextSample& sample) const = 0;

  // Compiles the request's stage, which must be among the traits' `stages`.
  // Errors in the shader go into the diagnostics. Throws InputError if an outside compiler cannot be run.
  // The module's `language` says whose traits and expressions apply: SPIR-V's, after an outside compiler.
  virtual CompileResult compile(const CompileRequest& request) const = 0;

  // Checks `text` as an expression that sees the module's functions, structs and macros, and the variables in
  // `visible`, where later variables hide earlier ones. Adds the text to the module's sources as a hidden file, and
  // temporaries to the module's variables.
  virtual std::optional<ir::Expr> compileExpression(ir::Module& module, std::string_view text,
                                                    std::span<const ir::VariableId> visible,
                                                    Diagnostics& diagnostics) const = 0;

  // Checks `text` likewise, but only to tell `recorder` what is in scope at the caret.
  virtual void recordExpression(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                                SymbolRecorder& recorder) const = 0;

  // As an expression of this front end spells the type.
  virtual std::string typeName(const ir::Type& type) const = 0;

  // The title with the module's version, where that matters: "GLSL ES 3.00".
  virtual std::string describe(const ir::Module& /*module*/) const { return std::string(traits_.title); }

 private:
  LanguageTraits traits_;
};

}  // namespace fragstep
