#include "frontend/check/checks.h"
#include "frontend/check/entity_set.h"
#include "frontend/model/flow.h"

#include <algorithm>

namespace gpssc::frontend {
namespace {

/// By block number. A computed jump may go anywhere.
std::vector<bool> findReachable(const Model& model) {
  std::vector<bool> reached(model.blocks.size() + 2);
  std::vector<BlockNumber> pending;
  bool anywhere = false;
  const auto reach = [&](BlockNumber block) {
    if (!reached[block] && block <= model.blocks.size())
      pending.push_back(block);
    reached[block] = true;
  };
  const auto follow = [&](const Action& action, BlockNumber number) {
    const Exits exits = exitsOf(action, number);
    anywhere |= exits.isComputed;
    forEachDestination(exits, reach);
    if (exits.fallsThrough)
      reach(number + 1);
  };

  for (std::size_t i = 0; i < model.allCommandCount(); ++i)
    follow(model.command(i), 0);
  for (const Block& block : model.blocks)
    if (blockTypeOf(*block.form) == BlockType::Generate)
      reach(block.site);
  while (!pending.empty() && !anywhere) {
    const BlockNumber number = pending.back();
    pending.pop_back();
    follow(model.blocks[number - 1], number);
  }
  if (anywhere)
    reached.assign(reached.size(), true);
  return reached;
}

class Lint {
public:
  Lint(const Model& model, Diagnostics& diagnostics)
      : model_(model), diagnostics_(diagnostics), reachable_(findReachable(model)) {}

  void run() {
    checkReachability();
    checkTermination();
    checkPairs(Problem::NeverReleased, Role::Facility, {"SEIZE", "PREEMPT"}, {"RELEASE", "RETURN"});
    checkPairs(Problem::NeverDeparted, Role::Queue, {"QUEUE"}, {"DEPART"});
    checkConjugates();
    checkParameters();
  }

private:
  using Verbs = std::vector<std::string_view>;

  std::vector<const Block*> reachableBlocks(const Verbs& verbs) const {
    std::vector<const Block*> found;
    for (const Block& block : model_.blocks)
      if (reachable_[block.site] && std::ranges::find(verbs, block.form->verb) != verbs.end())
        found.push_back(&block);
    return found;
  }

  void warn(Problem problem, const Action& action, std::string message) {
    diagnostics_.report(problem, model_.locationOf(action.site), std::move(message));
  }

  /// Only the first of a stretch is named.
  void checkReachability() {
    for (const Block& block : model_.blocks)
      if (!reachable_[block.site] && (block.site == 1 || reachable_[block.site - 1]))
        warn(Problem::Unreachable, block, "no transaction can reach this block");
  }

  void checkTermination() {
    const bool canEnd = std::ranges::any_of(reachableBlocks({"TERMINATE"}), [](const Block* block) {
      const auto* decrement = block->arguments[0]->as<Constant>();
      return decrement == nullptr || decrement->value > 0;
    });
    if (canEnd || model_.blocks.empty() || (model_.startCount() == 0 && model_.runsWithoutStart()))
      return;
    const auto start = std::ranges::find_if(
        model_.commands, [](const Action& command) { return command.form->has(Starts); });
    warn(Problem::NoTermination, start != model_.commands.end() ? *start : model_.blocks.back(),
         "no TERMINATE can end the run: one that is reached needs an operand, as in TERMINATE 1");
  }

  void checkPairs(Problem problem, Role role, const Verbs& takers, const Verbs& givers) {
    EntitySet givenUp(model_);
    for (const Block* block : reachableBlocks(givers))
      givenUp.add(*block->argument(role));
    for (const Block* block : reachableBlocks(takers)) {
      const Expr& entity = *block->argument(role);
      if (!givenUp.mayContain(entity) && !diagnostics_.isFull())
        warn(problem, *block,
             describe(entity.as<EntityRef>()->kind) + givenUp.spell(entity) + " has no " +
                 std::string(givers.front()) + givenUp.hintFor(entity));
    }
  }

  void checkConjugates() {
    const auto conjugateOf = [](const Block& block) -> BlockNumber {
      const auto* constant = block.arguments[0]->as<Constant>();
      return constant != nullptr ? static_cast<BlockNumber>(constant->value) : 0;
    };
    for (const Block* block : reachableBlocks({"MATCH"})) {
      const BlockNumber number = conjugateOf(*block);
      if (number == 0)
        continue;
      const Block& other = model_.blocks[number - 1];
      if (blockTypeOf(*other.form) != BlockType::Match)
        warn(Problem::NoConjugate, *block, "operand A is not a MATCH block");
      else if (conjugateOf(other) != 0 && conjugateOf(other) != block->site)
        warn(Problem::NoConjugate, *block, "the conjugate MATCH does not name this one in return");
    }
  }

  EntitySet parametersSet() const {
    EntitySet set(model_);
    const Expr first{Type::Integer, Constant{1}, {}};
    for (const Block& block : model_.blocks) {
      if (block.form->verb == "INDEX")
        set.add(first);
      block.forEachOperand([&](const Operand& operand, const Expr& argument) {
        const bool writes = (operand.role == Role::Parameter && block.form->verb != "LOOP") ||
                            operand.role == Role::ParameterOrPriority ||
                            (operand.role == Role::Key && operand.isDeferred);
        if (writes && argument.undeferred() != nullptr)
          set.add(*argument.undeferred());
      });
    }
    return set;
  }

  void checkParameters() {
    const EntitySet set = parametersSet();
    model_.walkAll([&](const Expr& expr) {
      const auto* entity = expr.as<EntityRef>();
      if (entity != nullptr && entity->kind == EntityKind::Parameter && !set.mayContain(expr) &&
          expr.location.line != 0 && !diagnostics_.isFull())
        diagnostics_.report(Problem::NeverSet, expr.location,
                            "no block sets parameter" + set.spell(expr) + set.hintFor(expr));
    });
  }

  const Model& model_;
  Diagnostics& diagnostics_;
  std::vector<bool> reachable_;
};

} // namespace

void lint(const Model& model, Diagnostics& diagnostics) {
  Lint(model, diagnostics).run();
}

} // namespace gpssc::frontend
