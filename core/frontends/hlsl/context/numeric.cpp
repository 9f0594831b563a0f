#include "core/frontends/hlsl/context/numeric.h"

#include <algorithm>

namespace fragstep::hlsl {

// The IR's columns are HLSL's rows, so that `m[i]` is a row and the slots are in a constructor's order.
Numeric Numeric::of(const ir::Type& type) {
  const ir::Shape shape = type.shape();
  const ir::Spelling spelling = type.spelling();
  Numeric numeric{shape.scalar, spelling.width, Form::Single, shape.columns, shape.rows};
  if (shape.columns > 1 || spelling.form == ir::Spelling::Form::Matrix) {
    numeric.form = Form::Matrix;
  } else if (shape.rows > 1 || spelling.form == ir::Spelling::Form::Vector) {
    numeric.form = Form::Vector;
  }
  return numeric;
}

ir::Type Numeric::type() const {
  ir::Spelling spelling{.width = scalar == ir::Scalar::Bool ? Width::Plain : width, .notation = ir::Notation::Hlsl};
  if (form == Form::Matrix) spelling.form = ir::Spelling::Form::Matrix;
  if (form == Form::Vector && columns == 1) spelling.form = ir::Spelling::Form::Vector;
  return ir::Type::matrix(scalar, rows, columns).spelled(spelling);
}

int bitsOf(Width width) {
  switch (width) {
    case Width::Min10: return 10;
    case Width::Min12: return 12;
    case Width::Min16: return 15;  // At least 16, so it ranks just below `half`.
    case Width::Half: return 16;
    default: return 32;
  }
}

bool isRelaxed(const ir::Type& type) {
  return type.isArray() ? isRelaxed(type.element()) : type.spelling().width != Width::Plain;
}

bool identical(const ir::Type& one, const ir::Type& other) {
  if (one.kind() != other.kind()) return false;
  if (one.isArray()) return one.length() == other.length() && identical(one.element(), other.element());
  if (one.isNumeric()) return Numeric::of(one) == Numeric::of(other);
  return one == other && one.in(ir::Notation::Hlsl).spelling() == other.in(ir::Notation::Hlsl).spelling();
}

std::string typedName(const ir::Type& type, std::string_view name) {
  std::string text = nameOf(type);
  const bool endsInSizes = type.isArray() && text.ends_with(']');
  return text.insert(endsInSizes ? text.find('[') : text.size(), std::string(" ").append(name));
}

}  // namespace fragstep::hlsl
