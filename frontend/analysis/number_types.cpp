#include "frontend/analysis/passes.h"

namespace gpssc::frontend {
namespace {

std::optional<Op> untypedForm(Op op) {
  switch (op) {
  case Op::typedNegate:
    return Op::negate;
  case Op::typedAdd:
    return Op::add;
  case Op::typedSubtract:
    return Op::subtract;
  case Op::typedMultiply:
    return Op::multiply;
  default:
    return std::nullopt;
  }
}

} // namespace

void eraseNumberTypes(Model& model) {
  if (model.features.has(Feature::NumberTypes))
    return;
  model.walkAll([&](Expr& expr) {
    Call* call = expr.as<Call>();
    if (call == nullptr)
      return;
    if (call->op == Op::integer)
      call->op = Op::real;
    const std::optional<Op> untyped = untypedForm(call->op);
    if (!untyped)
      return;
    for (Expr*& operand : call->arguments)
      operand = operand->asCall(Op::real) != nullptr ? operand->children()[0]
                                                     : model.call(Op::toNumber, {operand});
    *call = {Op::real, {model.call(*untyped, call->arguments)}};
  });
}

} // namespace gpssc::frontend
