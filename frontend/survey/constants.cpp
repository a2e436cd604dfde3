#include "frontend/survey/constants.h"

#include <algorithm>
#include <array>

namespace gpssc::frontend {
Constants::Constants(const Model& model, const std::set<std::string>& overridden)
    : model_(model), overridden_(overridden) {
  if (model.translatesAtRunTime)
    return;
  std::map<NameId, int> equates;
  for (std::size_t i = 0; i < model.allCommandCount(); ++i) {
    const Action& command = model.command(i);
    const NameId label = command.label().value_or(noName);
    equates[label] += command.argument(Role::EquatedValue) != nullptr ? 1 : 0;
    if (const std::optional<EntityKind> kind = command.form->definedKind())
      if (const auto [entry, isNew] = definitions_.try_emplace({*kind, label}, &command); !isNew)
        entry->second = nullptr;
  }
  for (const Action& command : model.commands)
    if (const Expr* value = command.argument(Role::EquatedValue))
      if (const NameId label = command.label().value_or(noName);
          equates[label] == 1 && !model.name(label).isVariable)
        values_[label] = valueOf(*value);
}

std::optional<double> Constants::valueOf(NameId name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : std::nullopt;
}

std::optional<double> Constants::valueOf(const Expr& expr) const {
  if (const Constant* constant = expr.as<Constant>())
    return constant->value;
  if (const NameId* name = expr.as<NameId>())
    return valueOf(*name);
  if (const Deferral* deferral = expr.as<Deferral>();
      deferral != nullptr && deferral->body != nullptr)
    return valueOf(*deferral->body);
  const Call* call = expr.as<Call>();
  if (call == nullptr || call->arguments.empty())
    return std::nullopt;

  const std::optional<double> first = valueOf(*call->arguments.front());
  constexpr std::array conversions = {Op::toNumber, Op::real, Op::integer, Op::valuedName,
                                      Op::numberedName};
  if (!first || std::ranges::count(conversions, call->op) != 0)
    return first;
  const std::optional<double> last =
      call->arguments.size() > 1 ? valueOf(*call->arguments.back()) : first;
  if (call->op == Op::tuned)
    return overridden_.contains(model_.tunables[static_cast<std::size_t>(*first)].name)
               ? std::nullopt
               : last;
  return last ? fold(untyped(call->op), *first, *last) : std::nullopt;
}

const Action* Constants::definitionOf(const Expr& entity) const {
  const auto* reference = entity.as<EntityRef>();
  if (reference == nullptr || !model_.hasOwnNumber(reference->name))
    return nullptr;
  const auto found = definitions_.find({reference->kind, reference->name});
  return found != definitions_.end() ? found->second : nullptr;
}

} // namespace gpssc::frontend
