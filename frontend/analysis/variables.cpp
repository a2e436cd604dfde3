#include "frontend/analysis/passes.h"

#include <map>

namespace gpssc::frontend {
namespace {

std::size_t sizeOf(Expr& root) {
  std::size_t nodes = 0;
  walk(root, [&](const Expr& /*node*/) { ++nodes; });
  return nodes;
}

bool evaluatesDefinitions(Expr& root) {
  bool found = false;
  walk(root, [&](const Expr& node) {
    found |= node.as<ProcedureCall>() != nullptr || node.asCall(Op::snaV) != nullptr ||
             node.asCall(Op::snaBV) != nullptr || node.asCall(Op::snaFN) != nullptr;
  });
  return found;
}

} // namespace

// The prediction is checked at run time, so it need only be likely. Only a variable that evaluates
// no other definition is predicted, and so the inlined copy need not count the depth of nesting.
void predictVariables(Model& model) {
  struct Definition {
    Expr* body;
    std::size_t size;
  };
  std::map<std::pair<EntityKind, NameId>, Definition> definitions;
  for (const Action& command : model.commands) {
    const std::optional<EntityKind> kind = command.form->definedKind();
    const std::optional<NameId> label = command.label();
    if (kind && label && (kind == EntityKind::Variable || kind == EntityKind::BooleanVariable) &&
        !evaluatesDefinitions(*command.arguments.back()))
      definitions[{*kind, *label}] = {command.arguments.back(), sizeOf(*command.arguments.back())};
  }

  // Each copy is compiled again.
  std::size_t nodesLeft = 1000;
  const auto predict = [&](Expr& expr) {
    if (expr.asCall(Op::snaV) == nullptr && expr.asCall(Op::snaBV) == nullptr)
      return;
    Exprs& arguments = expr.as<Call>()->arguments;
    const EntityRef& variable = *arguments[0]->as<EntityRef>();
    if (const auto found = definitions.find({variable.kind, variable.name});
        found != definitions.end() && found->second.size <= nodesLeft) {
      arguments[1] = found->second.body;
      nodesLeft -= found->second.size;
    }
  };
  for (const Block& block : model.blocks)
    for (Expr* argument : block.arguments)
      walk(*argument, predict);
}

} // namespace gpssc::frontend
