#include "frontend/analysis/passes.h"

#include <algorithm>
#include <array>

namespace gpssc::frontend {
namespace {

constexpr std::array conversions = {Op::toNumber, Op::toInteger, Op::toReal, Op::real, Op::finite};

constexpr std::array mathematics = {
    Op::negate,       Op::procedureAbs, Op::procedureAtn, Op::procedureCos, Op::procedureExp,
    Op::procedureInt, Op::procedureLog, Op::procedureSin, Op::procedureSqr, Op::procedureTan};

/// In order, so that an expression is of the last kind that any of its parts is.
enum class Kind : std::uint8_t {
  Given, ///< It does not vary, but takes no work either.
  Arithmetic,
  Varying
};

class Hoister {
public:
  explicit Hoister(Model& model) : model_(model) {}

  void hoistFrom(Expr& root) {
    if (classify(root) == Kind::Arithmetic)
      hoist(root);
  }

private:
  Kind ownKind(const Expr& expr) const {
    if (const NameId* name = expr.as<NameId>())
      return model_.isSteady(*name) ? Kind::Given : Kind::Varying;
    const Call* call = expr.as<Call>();
    if (call == nullptr)
      return expr.as<Constant>() != nullptr ? Kind::Given : Kind::Varying;
    if (call->op == Op::valuedName || std::ranges::count(conversions, call->op) != 0)
      return Kind::Given;
    return primitive(call->op).kind == Primitive::Kind::Operator ||
                   std::ranges::count(mathematics, call->op) != 0
               ? Kind::Arithmetic
               : Kind::Varying;
  }

  /// If `expr` varies, it hoists the largest parts that do not.
  Kind classify(Expr& expr) {
    Kind kind = ownKind(expr);
    Exprs invariants;
    for (Expr* child : expr.children()) {
      const Kind ofChild = classify(*child);
      if (ofChild == Kind::Arithmetic)
        invariants.push_back(child);
      kind = std::max(kind, ofChild);
    }
    if (kind == Kind::Varying)
      for (Expr* invariant : invariants)
        hoist(*invariant);
    return kind;
  }

  void hoist(Expr& expr) {
    if (expr.type != Type::Number) {
      // Arithmetic gives numbers, so this is a conversion of one.
      hoistFrom(*expr.children()[0]);
    } else if (slots_ < mostInvariants) {
      Expr* formula = model_.make(expr.type, expr.node, expr.location);
      expr.node = Call{Op::invariant,
                       {model_.make(Type::Integer, Constant{static_cast<double>(slots_++)}),
                        model_.make(Type::Number, Deferral{formula})}};
    }
  }

  Model& model_;
  std::uint32_t slots_ = 0;
};

} // namespace

// Only an EQU changes a steady name, and it makes the runtime forget every invariant.
void hoistInvariants(Model& model) {
  Hoister hoister(model);
  for (const Block& block : model.blocks)
    for (Expr* argument : block.arguments)
      hoister.hoistFrom(*argument);
  for (const Action& command : model.commands)
    if (const auto kind = command.form->definedKind();
        kind == EntityKind::Variable || kind == EntityKind::BooleanVariable)
      hoister.hoistFrom(*command.arguments.back());
}

} // namespace gpssc::frontend
