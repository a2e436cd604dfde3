#include "frontend/analysis/passes.h"

#include <algorithm>
#include <map>

namespace gpssc::frontend {
namespace {

std::size_t sizeOf(Expr& root) {
  std::size_t nodes = 0;
  walk(root, [&](const Expr& /*node*/) { ++nodes; });
  return nodes;
}

} // namespace

// The prediction is checked at run time, so it need only be likely. A definition is predicted only
// in later ones, so inlined copies cannot recurse, and need not count the depth of nesting.
void predictVariables(Model& model) {
  struct Definition {
    Expr* body;
    std::size_t size;
  };
  std::map<std::pair<EntityKind, NameId>, Definition> definitions;
  // Each copy is compiled again.
  std::size_t nodesLeft = 1500;
  const auto predict = [&](Expr& expr) {
    if (expr.asCall(Op::snaV) == nullptr && expr.asCall(Op::snaBV) == nullptr &&
        expr.asCall(Op::snaFN) == nullptr)
      return;
    Exprs& arguments = expr.as<Call>()->arguments;
    const EntityRef& variable = *arguments[0]->as<EntityRef>();
    if (const auto found = definitions.find({variable.kind, variable.name});
        found != definitions.end() && found->second.size <= nodesLeft &&
        arguments[1]->undeferred() == nullptr) {
      arguments[1] = found->second.body;
      nodesLeft -= found->second.size;
    }
  };

  for (const Action& command : model.commands) {
    const std::optional<EntityKind> kind = command.form->definedKind();
    const std::optional<NameId> label = command.label();
    Expr* body = kind == EntityKind::Variable || kind == EntityKind::BooleanVariable
                     ? command.arguments.back()
                     : nullptr;
    // The integrator must see where a function's argument falls.
    if (kind == EntityKind::Function && !model.features.has(Feature::Stepwise))
      body = *std::ranges::find(command.arguments, command.argument(Role::FunctionArgument));
    if (kind && label && body != nullptr && body->undeferred() != nullptr) {
      walk(*body, predict);
      definitions[{*kind, *label}] = {body, sizeOf(*body)};
    }
  }
  for (const Block& block : model.blocks)
    for (Expr* argument : block.arguments)
      walk(*argument, predict);
}

} // namespace gpssc::frontend
