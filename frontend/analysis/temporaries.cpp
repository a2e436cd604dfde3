// A temporary starts as a counter, and is widened to a number or to any value as its assignments
// demand. One that may be read before it is assigned stays a value, which can be UNSPECIFIED.
#include "frontend/analysis/passes.h"

#include <cmath>

namespace gpssc::frontend {
namespace {

bool isWholeUpTo(const Expr& expr, double limit) {
  const auto* constant = expr.as<Constant>();
  return constant != nullptr && constant->value == std::trunc(constant->value) &&
         std::abs(constant->value) <= limit;
}

class Typing {
public:
  Typing(Model& model, Procedure& procedure) : model_(model), procedure_(procedure) {}

  void run() {
    for (std::size_t i = procedure_.arity; i < procedure_.locals.size(); ++i)
      if (procedure_.locals[i].extents == nullptr)
        procedure_.locals[i].type = Type::Integer;
    std::vector<bool> assigned(procedure_.locals.size());
    for (const Procedure::Variable& local : procedure_.locals)
      if (local.extents != nullptr)
        demandAssigned(*local.extents, assigned);
    findUnassignedReads(procedure_.body, assigned);
    for (bool widened = true; widened;) {
      widened = false;
      forEachStatement(procedure_.body, [&](const Statement& each) { widened |= widen(each); });
    }
    forEachStatement(procedure_.body, [&](Statement& each) { rewrite(each); });
  }

private:
  template <class Visit>
  static void forEachStatement(std::vector<Statement>& statements, Visit&& visit) {
    for (Statement& statement : statements) {
      visit(statement);
      forEachStatement(statement.body, visit);
      forEachStatement(statement.otherwise, visit);
    }
  }

  Type& typeOf(std::uint32_t local) const { return procedure_.locals[local].type; }

  void demandAssigned(Expr& root, const std::vector<bool>& assigned) {
    walk(root, [&](const Expr& expr) {
      if (const Local* local = expr.as<Local>(); local != nullptr && !assigned[local->index])
        typeOf(local->index) = Type::Value;
    });
  }

  /// What a branch or a loop assigns does not count after it.
  void findUnassignedReads(const std::vector<Statement>& statements, std::vector<bool>& assigned) {
    std::vector<std::uint32_t> assignedHere;
    for (const Statement& statement : statements) {
      if (statement.expr != nullptr)
        demandAssigned(*statement.expr, assigned);
      findUnassignedReads(statement.body, assigned);
      findUnassignedReads(statement.otherwise, assigned);
      if (statement.kind == Statement::Kind::AssignLocal && !assigned[statement.index]) {
        assigned[statement.index] = true;
        assignedHere.push_back(statement.index);
      }
    }
    for (const std::uint32_t local : assignedHere)
      assigned[local] = false;
  }

  /// A counter plus or minus a small constant, which cannot leave the range of exact doubles in a
  /// lifetime of steps.
  const Local* steppedLocal(const Expr& number) const {
    const bool isSum = number.asCall(Op::add) != nullptr || number.asCall(Op::subtract) != nullptr;
    if (!isSum || !isWholeUpTo(*number.children()[1], 16) ||
        number.children()[0]->asCall(Op::toNumber) == nullptr)
      return nullptr;
    return number.children()[0]->children()[0]->as<Local>();
  }

  Type typeOfValue(const Expr& value) const {
    if (const Local* local = value.as<Local>())
      return typeOf(local->index);
    if (value.asCall(Op::real) == nullptr)
      return Type::Value;
    const Expr& number = *value.children()[0];
    const Local* stepped = steppedLocal(number);
    const bool counts =
        stepped != nullptr ? typeOf(stepped->index) == Type::Integer : isWholeUpTo(number, 0x1p31);
    return counts ? Type::Integer : Type::Number;
  }

  bool widen(const Statement& statement) {
    if (statement.kind != Statement::Kind::AssignLocal)
      return false;
    Type& type = typeOf(statement.index);
    const Type assigned = typeOfValue(*statement.expr);
    if (type == assigned || type == Type::Value || assigned == Type::Integer)
      return false;
    type = assigned;
    return true;
  }

  Expr* counter(const Expr& value) {
    if (const Local* local = value.as<Local>())
      return model_.make(Type::Integer, *local);
    const Expr& number = *value.children()[0];
    const Local* stepped = steppedLocal(number);
    if (stepped == nullptr)
      return model_.make(Type::Integer, *number.as<Constant>());
    const double step = number.children()[1]->as<Constant>()->value;
    return model_.call(
        Op::offset,
        {model_.make(Type::Integer, *stepped),
         model_.make(Type::Integer, Constant{number.asCall(Op::add) != nullptr ? step : -step})});
  }

  /// A typed local is boxed where it is read, and the box cancels against a conversion round it.
  void rewriteRead(Expr& expr) {
    const auto unwrapped = [&](Op outer, Op inner) -> Expr* {
      return expr.asCall(outer) != nullptr && expr.children()[0]->asCall(inner) != nullptr
                 ? expr.children()[0]->children()[0]
                 : nullptr;
    };
    if (const Local* local = expr.as<Local>();
        local != nullptr && expr.type == Type::Value && typeOf(local->index) != Type::Value) {
      Expr* read = model_.make(typeOf(local->index), *local);
      expr.node =
          Call{Op::real, {read->type == Type::Number ? read : model_.call(Op::toReal, {read})}};
    } else if (const Expr* number = unwrapped(Op::toNumber, Op::real);
               number != nullptr &&
               (number->as<Local>() != nullptr || number->asCall(Op::toReal) != nullptr)) {
      expr.node = number->node;
    } else if (const Expr* count = unwrapped(Op::toInteger, Op::toReal)) {
      expr.node = count->node;
    }
  }

  void rewrite(Statement& statement) {
    if (statement.expr == nullptr)
      return;
    const Type type =
        statement.kind == Statement::Kind::AssignLocal ? typeOf(statement.index) : Type::Value;
    if (type == Type::Integer) {
      statement.expr = counter(*statement.expr);
      return;
    }
    walk(*statement.expr, [&](Expr& expr) { rewriteRead(expr); });
    if (type == Type::Number)
      statement.expr = model_.call(Op::finite, {statement.expr->children()[0]});
  }

  Model& model_;
  Procedure& procedure_;
};

} // namespace

void typeTemporaries(Model& model) {
  // Widening takes a pass for each link in a chain of assignments.
  constexpr std::size_t mostLocals = 200;
  if (model.features.has(Feature::NumberTypes))
    return;
  // A GOTO could pass an assignment by, so a procedure with labels is left alone.
  for (Procedure& procedure : model.procedures)
    if (procedure.labels.empty() && procedure.locals.size() <= mostLocals)
      Typing(model, procedure).run();
}

} // namespace gpssc::frontend
