#pragma once

#include <cstdint>
#include <string>

#include "core/frontends/common/checking/scopes.h"
#include "core/ir/module.h"

namespace fragstep::check {

struct Symbol {
  enum class Kind : std::uint8_t {
    Variable,   // `id`.
    Type,       // `type`.
    Child,      // An SkSL child of `type` whose `eval` is function `id`, or with kNone is unbound.
    Block,      // The name of an interface block, which nothing can refer to.
    Precision,  // The default, `relaxed` or not, for a type.
    Broken,     // The declaration had an error, so uses of the name are not reported.
  };

  Kind kind = Kind::Variable;
  std::uint32_t id = ir::kNone;
  ir::Type type;
  Span span;
  bool relaxed = false;
  std::size_t depth = 0;
  std::string help;  // For an editor.

  bool isListed() const { return kind != Kind::Precision; }
};

using Scopes = ScopesOf<Symbol>;

}  // namespace fragstep::check
