#include "frontend/analysis/passes.h"

#include <map>

namespace gpssc::frontend {

// The prediction is checked at run time, so it need only be likely. It is made in blocks alone:
// variables that predicted each other could form a cycle, or unfold into an exponential tree.
void predictVariables(Model& model) {
  std::map<std::pair<EntityKind, NameId>, Expr*> definitions;
  for (const Action& command : model.commands) {
    const std::optional<EntityKind> kind = command.form->definedKind();
    const std::optional<NameId> label = command.label();
    if (kind && label && (kind == EntityKind::Variable || kind == EntityKind::BooleanVariable))
      definitions[{*kind, *label}] = command.arguments.back();
  }

  const auto predict = [&](Expr& expr) {
    if (expr.asCall(Op::snaV) == nullptr && expr.asCall(Op::snaBV) == nullptr)
      return;
    Exprs& arguments = expr.as<Call>()->arguments;
    const EntityRef& variable = *arguments[0]->as<EntityRef>();
    if (const auto found = definitions.find({variable.kind, variable.name});
        found != definitions.end())
      arguments[1] = found->second;
  };
  for (const Block& block : model.blocks)
    for (Expr* argument : block.arguments)
      walk(*argument, predict);
}

} // namespace gpssc::frontend
