// Finds the savevalues and matrices that a warm-up may restart.
//
// A value steers the model if it reaches any operand of a block but what is stored in a savevalue,
// a matrix or a table, or written to a file. It may get there through those, or through variables,
// functions and procedures, so what steers is followed backwards from the blocks.
#include "frontend/survey/survey.h"

#include <algorithm>

namespace gpssc::frontend {
namespace {

bool isCell(EntityKind kind) {
  return kind == EntityKind::Savevalue || kind == EntityKind::Matrix;
}

class Steering {
public:
  explicit Steering(const Survey& survey) : model_(survey.model), uses_(survey.uses) {
    for (const Block& block : model_.blocks) {
      const std::string_view verb = block.form->verb;
      const bool onlyRecords =
          verb == "SAVEVALUE" || verb == "MSAVEVALUE" || verb == "TABULATE" || verb == "WRITE";
      for (Expr* argument : block.arguments)
        pending_.push_back({argument, !onlyRecords});
    }
    for (std::size_t i = 0; i < model_.allCommandCount(); ++i)
      if (const Action& command = model_.command(i); command.form->has(KeepsCode))
        for (Expr* argument : command.arguments)
          pending_.push_back({argument, !command.form->definedKind()});
    while (!pending_.empty()) {
      const Root root = pending_.back();
      pending_.pop_back();
      walk(*root.expr, [&](const Expr& expr) { follow(expr, root.steers); });
    }
  }

  bool steers(Identity entity) const {
    return steering_.contains(entity) ||
           (uses_.canBeAddressed(entity) && steering_.contains({entity.kind}));
  }

  /// Whether a procedure that runs among the blocks assigns to it.
  bool isAssigned(Identity matrix) const { return assigned_.contains(matrix); }

private:
  struct Root {
    Expr* expr;
    bool steers;
  };

  void follow(const Expr& expr, bool steers) {
    if (const auto* entity = expr.as<EntityRef>(); entity != nullptr && steers)
      followEntity(uses_.identify(entity->kind, expr));
    if (const Call* call = expr.asCall(Op::assignElement);
        call != nullptr && call->arguments[1]->as<EntityRef>() != nullptr)
      assigned_.insert(uses_.identify(EntityKind::Matrix, *call->arguments[1]));
    const auto* call = expr.as<ProcedureCall>();
    if (call == nullptr)
      return;
    // One that assigns to a global may steer by that, wherever it is called.
    if (!steers && assignsGlobals(call->procedure))
      for (Expr* argument : call->arguments)
        pending_.push_back({argument, true});
    steers |= assignsGlobals(call->procedure);
    if (procedures_.emplace(call->procedure, steers).second)
      Model::forEachStatement(model_.procedures[call->procedure].body,
                              [&](const Statement& statement) {
                                if (statement.expr != nullptr)
                                  pending_.push_back({statement.expr, steers});
                              });
  }

  bool assignsGlobals(std::uint32_t procedure) {
    const auto [entry, isNew] = assignsGlobals_.try_emplace(procedure, false);
    if (isNew)
      Model::walkProcedure(model_.procedures[procedure],
                           [&, &assigns = entry->second](const Expr& expr) {
                             const auto* call = expr.as<ProcedureCall>();
                             assigns |= expr.asCall(Op::assignName) != nullptr ||
                                        expr.asCall(Op::assignElement) != nullptr ||
                                        (call != nullptr && call->procedure != procedure);
                           });
    return entry->second;
  }

  /// What is stored in it, or defines it, steers too.
  void followEntity(Identity entity) {
    if (!steering_.insert(entity).second)
      return;
    const auto& all = uses_.byEntity();
    for (auto other =
             all.lower_bound(entity.isIndirect() ? Identity{entity.kind, NameId{}} : entity);
         other != all.end() && other->first.kind == entity.kind &&
         (entity.isIndirect() || other->first == entity);
         ++other)
      if (other->first == entity || uses_.canBeAddressed(other->first))
        followWriters(other->second);
    if (const auto indirect = all.find({entity.kind});
        indirect != all.end() && uses_.canBeAddressed(entity))
      followWriters(indirect->second);
  }

  void followWriters(const Uses::Group& uses) {
    if (!followed_.insert(&uses).second)
      return;
    for (const Use* use : uses)
      if (use->access == Access::Defines || (use->access == Access::Writes && use->block != 0))
        for (Expr* argument : use->action->arguments)
          pending_.push_back({argument, true});
  }

  const Model& model_;
  const Uses& uses_;
  std::vector<Root> pending_;
  std::set<Identity> steering_;
  std::set<Identity> assigned_;
  std::set<const Uses::Group*> followed_;
  std::set<std::pair<std::uint32_t, bool>> procedures_;
  std::map<std::uint32_t, bool> assignsGlobals_;
};

struct Writes {
  void note(const Survey& survey, const Uses::Group& uses) {
    for (const Use* use : uses) {
      if (use->access != Access::Writes || use->block == 0)
        continue;
      const Keyword sign = *use->action->argument(Role::Sign)->as<Keyword>();
      const bool isAddition =
          sign == Keyword::Add &&
          survey.constants.valueOf(*use->action->arguments.back()).value_or(0) >= 0;
      adds |= isAddition;
      changes |= !isAddition;
    }
  }

  bool adds = false;
  bool changes = false;
};

} // namespace

std::map<Identity, TallyKind> findTallies(const Survey& survey) {
  const Steering steering(survey);
  std::map<EntityKind, Writes> indirect;
  for (const auto& [entity, uses] : survey.uses.byEntity())
    if (isCell(entity.kind) && entity.isIndirect())
      indirect[entity.kind].note(survey, uses);

  std::map<Identity, TallyKind> tallies;
  for (const auto& [entity, uses] : survey.uses.byEntity()) {
    if (!isCell(entity.kind))
      continue;
    Writes writes = survey.uses.canBeAddressed(entity) ? indirect[entity.kind] : Writes();
    writes.note(survey, uses);
    if (writes.adds)
      tallies[entity] = writes.changes || steering.isAssigned(entity) ? TallyKind::Changes
                        : steering.steers(entity)                     ? TallyKind::Steers
                                                                      : TallyKind::Restarts;
  }
  return tallies;
}

} // namespace gpssc::frontend
