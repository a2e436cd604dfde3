#include "frontend/lower/lower.h"

#include <algorithm>
#include <array>
#include <map>

namespace gpssc::frontend {
namespace {

/// Beside the operators, the calls that read no entity, clock or random stream.
constexpr std::array steadyCalls = {
    Op::snaP,       Op::snaPR,         Op::snaXN1,        Op::snaA1,    Op::markTime,
    Op::valuedName, Op::procedureAbs,  Op::procedureInt,  Op::negate,   Op::typedNegate,
    Op::typedAdd,   Op::typedSubtract, Op::typedMultiply, Op::toNumber, Op::toInteger,
    Op::real,       Op::integer};

/// An expression in postfix: the kind of each node, and what tells it from others of that kind.
using Formula = std::vector<std::pair<std::size_t, double>>;

/// Nothing if the rank could change while a transaction waits, unknown to its chain.
std::optional<Formula> steadyFormula(const Model& model, Expr& rank) {
  Formula formula;
  bool isSteady = true;
  const auto identify = [&](NameId name) {
    isSteady &= name == noName || model.isSteady(name);
    return static_cast<double>(name);
  };
  walk(rank, [&](const Expr& expr) {
    double identity = 0;
    if (const Constant* constant = expr.as<Constant>()) {
      identity = constant->value;
    } else if (const NameId* name = expr.as<NameId>()) {
      identity = identify(*name);
    } else if (const EntityRef* parameter = expr.as<EntityRef>()) {
      identity = identify(parameter->name);
    } else if (const Call* call = expr.as<Call>()) {
      identity = static_cast<double>(call->op);
      isSteady &= primitive(call->op).kind == Primitive::Kind::Operator ||
                  std::ranges::count(steadyCalls, call->op) != 0;
    } else {
      isSteady &= expr.as<Subject>() != nullptr || expr.as<Deferral>() != nullptr;
    }
    formula.emplace_back(expr.node.index(), identity);
  });
  return isSteady ? std::optional(formula) : std::nullopt;
}

} // namespace

void numberOrderings(Model& model) {
  std::map<Formula, std::size_t> numbers;
  for (const Block& block : model.blocks) {
    std::optional<Formula> formula;
    block.forEachOperand([&](const Operand& operand, Expr& argument) {
      if (operand.role == Role::Rank)
        formula = steadyFormula(model, argument);
      if (operand.role == Role::Ordering && formula)
        argument.node = Constant{
            static_cast<double>(numbers.emplace(*formula, numbers.size() + 1).first->second)};
    });
  }
}

} // namespace gpssc::frontend
