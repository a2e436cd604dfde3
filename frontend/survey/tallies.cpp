// Finds the savevalues and matrices that a warm-up may restart.
//
// A value steers the model if it reaches any operand of a block but what is stored in a savevalue,
// a matrix or a table, or written to a file. It may get there through those, or through variables,
// functions and procedures, so what steers is followed backwards from the blocks.
#include "frontend/survey/survey.h"

#include <algorithm>
#include <ranges>

namespace gpssc::frontend {
namespace {

bool isCell(EntityKind kind) {
  return kind == EntityKind::Savevalue || kind == EntityKind::Matrix;
}

/// With no conversions round it, and a variable's own expression for the variable.
const Expr& bare(const Survey& survey, const Expr& expr, bool entersVariable = true) {
  if (expr.asCall(Op::toNumber) != nullptr || expr.asCall(Op::integer) != nullptr ||
      expr.asCall(Op::real) != nullptr)
    return bare(survey, *expr.children()[0], entersVariable);
  const Action* variable = entersVariable && expr.asCall(Op::snaV) != nullptr
                               ? survey.constants.definitionOf(*expr.children()[0])
                               : nullptr;
  return variable != nullptr ? bare(survey, *variable->arguments.back()->undeferred(), false)
                             : expr;
}

/// The cell or parameter whose value `expr` is.
std::optional<Identity> entityRead(const Survey& survey, const Expr& expr) {
  const Expr& read = bare(survey, expr);
  if (read.asCall(Op::snaX) != nullptr || read.asCall(Op::snaMX) != nullptr ||
      read.asCall(Op::snaP) != nullptr)
    for (const Expr* child : read.children())
      if (const auto* entity = child->as<EntityRef>())
        return survey.uses.identify(entity->kind, *child);
  return std::nullopt;
}

class Steering {
public:
  explicit Steering(const Survey& survey)
      : survey_(survey), model_(survey.model), uses_(survey.uses) {
    for (const Block& block : model_.blocks) {
      const bool onlyRecords = block.form->has(Records) || noteGuard(block);
      if (block.form->has(Records) && block.arguments[0]->as<EntityRef>() != nullptr)
        targets_.insert(block.arguments[0]);
      for (Expr* argument : block.arguments)
        // A counter that says where to record is a ticket number.
        pending_.push_back({argument, !onlyRecords || (block.form->has(Records) &&
                                                       argument != block.arguments.back() &&
                                                       argument != block.argument(Role::Value))});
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

  /// A TEST of a cell for 0 that only skips blocks that record, as one before a division does,
  /// steers no more than they do.
  bool noteGuard(const Block& test) {
    const Exits exits = exitsOf(test, test.site);
    if (test.form->function != "blocks::testOrExit" || exits.destinations.size() != 1 ||
        exits.destinations[0] <= test.site)
      return false;
    const auto sides = bare(survey_, *test.arguments[0]).children();
    if (sides.size() != 2 || !entityRead(survey_, *sides[0]) ||
        survey_.constants.valueOf(bare(survey_, *sides[1])) != 0)
      return false;
    const auto skipped = std::views::iota(test.site + 1, exits.destinations[0]);
    if (!std::ranges::all_of(
            skipped, [&](BlockNumber each) { return model_.blocks[each - 1].form->has(Records); }))
      return false;
    for (const BlockNumber each : skipped)
      guards_[each] = &test;
    return true;
  }

  void follow(const Expr& expr, bool steers) {
    if (const auto* entity = expr.as<EntityRef>();
        entity != nullptr && steers && !targets_.contains(&expr))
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
                                        (call != nullptr && assignsGlobals(call->procedure));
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
    for (const Use* use : uses) {
      if (use->access != Access::Defines && (use->access != Access::Writes || use->block == 0))
        continue;
      for (Expr* argument : use->action->arguments)
        pending_.push_back({argument, true});
      if (const auto guard = guards_.find(use->block); guard != guards_.end())
        pending_.push_back({guard->second->arguments[0], true});
    }
  }

  const Survey& survey_;
  const Model& model_;
  const Uses& uses_;
  std::vector<Root> pending_;
  std::set<const Expr*> targets_; ///< What is recorded in, which is not thereby read.
  std::map<BlockNumber, const Block*> guards_;
  std::set<Identity> steering_;
  std::set<Identity> assigned_;
  std::set<const Uses::Group*> followed_;
  std::set<std::pair<std::uint32_t, bool>> procedures_;
  std::map<std::uint32_t, bool> assignsGlobals_;
};

/// The ways in which blocks change a cell.
struct Writes {
  void note(const Survey& survey, const Uses::Group& uses) {
    for (const Use* use : uses) {
      if (use->access != Access::Writes || use->block == 0)
        continue;
      Keyword sign = *use->action->argument(Role::Sign)->as<Keyword>();
      const Expr* amount = &bare(survey, *use->action->arguments.back());
      const Op op = amount->as<Call>() != nullptr ? untyped(amount->as<Call>()->op) : Op::real;
      if (sign == Keyword::None && (op == Op::add || op == Op::subtract)) {
        // As in SAVEVALUE Sum,(X$Sum+1).
        const bool isSum = op == Op::add;
        const auto terms = amount->children();
        if (const bool isFirst = entityRead(survey, *terms[0]) == use->entity;
            isFirst || (isSum && entityRead(survey, *terms[1]) == use->entity)) {
          sign = isSum ? Keyword::Add : Keyword::Subtract;
          amount = &bare(survey, *terms[isFirst ? 1 : 0]);
        }
      }
      if (sign == Keyword::None)
        isSet = true;
      else
        ((sign == Keyword::Add) == (survey.constants.valueOf(*amount).value_or(0) >= 0) ? rises
                                                                                        : falls) =
            true;
      isSet |= isSignedParameter(survey, *amount);
    }
  }

  static bool isSignedParameter(const Survey& survey, const Expr& amount) {
    const std::optional<Identity> read = entityRead(survey, amount);
    return read && read->kind == EntityKind::Parameter &&
           std::ranges::any_of(survey.uses.byEntity().at(*read), [&](const Use* use) {
             const Expr* value = use->access == Access::Writes
                                     ? use->action->argument(Role::ModifiedValue)
                                     : nullptr;
             return value != nullptr &&
                    survey.constants.valueOf(bare(survey, *value)).value_or(0) < 0;
           });
  }

  bool rises = false;
  bool falls = false;
  bool isSet = false;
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
    if (writes.rises || writes.falls)
      tallies[entity] =
          writes.isSet || (writes.rises && writes.falls) || steering.isAssigned(entity)
              ? TallyKind::Changes
          : steering.steers(entity) ? TallyKind::Steers
                                    : TallyKind::Restarts;
  }
  return tallies;
}

} // namespace gpssc::frontend
