#include "frontend/model/expr.h"

namespace gpssc::frontend {

std::span<Expr* const> Expr::children() const {
  using Children = std::span<Expr* const>;
  const auto optional = [](Expr* const& child) {
    return Children(&child, child != nullptr ? 1 : 0);
  };
  return std::visit(Overloaded{[&](const EntityRef& entity) { return optional(entity.number); },
                               [&](const Deferral& deferral) { return optional(deferral.body); },
                               [](const Call& call) { return Children(call.arguments); },
                               [](const ProcedureCall& call) { return Children(call.arguments); },
                               [](const List& list) { return Children(list.elements); },
                               [](const auto& /*leaf*/) { return Children(); }},
                    node);
}

Op untyped(Op op) {
  return op == Op::typedNegate     ? Op::negate
         : op == Op::typedAdd      ? Op::add
         : op == Op::typedSubtract ? Op::subtract
         : op == Op::typedMultiply ? Op::multiply
                                   : op;
}

Type typeOf(Primitive::Result result) {
  using enum Primitive::Result;
  switch (result) {
  case Real:
  case Whole:
    return Type::Number;
  case Any:
    return Type::Value;
  case Index:
    return Type::Integer;
  case Location:
    return Type::Block;
  case Label:
    return Type::Name;
  case Nothing:
    break;
  }
  return Type::Nothing;
}

} // namespace gpssc::frontend
