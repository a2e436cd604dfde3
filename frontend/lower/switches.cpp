#include "frontend/lower/lower.h"

namespace gpssc::frontend {

void watchSwitches(Model& model) {
  const auto differenceOf = [&](Expr* a, Expr* b) {
    return model.call(Op::watchedDifference, {a, b});
  };
  const auto zero = [&] { return model.make(Type::Number, Constant{0}); };
  model.walkDefinitions([&](Expr& expr) {
    if (const List* indices = expr.as<List>(); indices != nullptr && expr.type == Type::Integer)
      for (Expr* index : indices->elements)
        if (index->asCall(Op::toInteger) != nullptr)
          index->as<Call>()->arguments = {
              model.call(Op::watchedWhole, index->as<Call>()->arguments)};
    Call* call = expr.as<Call>();
    if (call == nullptr)
      return;
    Exprs& arguments = call->arguments;
    switch (call->op) {
    case Op::less:
    case Op::lessOrEqual:
    case Op::greater:
    case Op::greaterOrEqual:
    case Op::equal:
    case Op::notEqual:
      arguments = {differenceOf(arguments[0], arguments[1]), zero()};
      break;
    case Op::procedureAbs:
      arguments = {differenceOf(arguments[0], zero())};
      break;
    case Op::procedureInt:
    case Op::quotient:
      *call = {Op::watchedWhole, {model.call(call->op, arguments)}};
      break;
    case Op::modulo:
      call->op = Op::watchedModulo;
      break;
    default:
      break;
    }
  });
}

} // namespace gpssc::frontend
