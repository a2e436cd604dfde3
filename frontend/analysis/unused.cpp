#include "frontend/analysis/passes.h"

#include <map>
#include <set>

namespace gpssc::frontend {
namespace {

using VariableName = std::pair<EntityKind, NameId>;

bool isVariable(EntityKind kind) {
  return kind == EntityKind::Variable || kind == EntityKind::BooleanVariable;
}

/// Starts with every definition, and crosses off those that the blocks and commands can reach.
class Unused {
public:
  explicit Unused(Model& model) : model_(model) {
    for (std::uint32_t i = 0; i < model.procedures.size(); ++i)
      procedures.insert(i);
    for (const Block& block : model.blocks)
      reach(block.arguments);
    for (std::size_t i = 0; i < model.allCommandCount(); ++i)
      addCommand(model.command(i));
    for (const Observed& plot : model.observed)
      reached_.push_back(plot.value);
    while (!reached_.empty()) {
      Expr* root = reached_.back();
      reached_.pop_back();
      walk(*root, [&](const Expr& expr) { follow(expr); });
    }
  }

  std::multimap<VariableName, Expr*> variables;
  std::set<std::uint32_t> procedures;

private:
  void addCommand(const Action& command) {
    const std::optional<EntityKind> kind = command.form->definedKind();
    const NameId label = command.label().value_or(noName);
    if (kind && isVariable(*kind) && model_.hasOwnNumber(label))
      variables.emplace(VariableName(*kind, label), command.arguments.back());
    else
      reach(command.arguments);
  }

  void reach(const Exprs& roots) { reached_.insert(reached_.end(), roots.begin(), roots.end()); }

  void follow(const Expr& expr) {
    if (const auto* entity = expr.as<EntityRef>(); entity != nullptr && isVariable(entity->kind)) {
      auto [first, last] = model_.hasOwnNumber(entity->name)
                               ? variables.equal_range({entity->kind, entity->name})
                               : std::pair(variables.begin(), variables.end());
      for (; first != last; first = variables.erase(first))
        reached_.push_back(first->second);
    } else if (const auto* call = expr.as<ProcedureCall>();
               call != nullptr && procedures.erase(call->procedure) != 0) {
      Model::walkProcedure(model_.procedures[call->procedure], [&](Expr& inner) {
        if (inner.as<EntityRef>() != nullptr || inner.as<ProcedureCall>() != nullptr)
          reached_.push_back(&inner);
      });
    }
  }

  const Model& model_;
  Exprs reached_; ///< And not yet followed.
};

} // namespace

// They stay defined, because a definition takes a system number and so shows in the report.
void emptyUnusedDefinitions(Model& model) {
  if (model.translatesAtRunTime)
    return;
  const Unused unused(model);
  for (const auto& [name, definition] : unused.variables)
    definition->node = Deferral{model.make(Type::Number, Constant{0})};
  for (const std::uint32_t index : unused.procedures) {
    Procedure& procedure = model.procedures[index];
    procedure.locals.resize(procedure.arity);
    procedure.labels.clear();
    procedure.body.clear();
  }
}

} // namespace gpssc::frontend
