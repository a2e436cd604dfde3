#include "frontend/analysis/passes.h"

#include <algorithm>
#include <map>

namespace gpssc::frontend {

void bindEntities(Model& model) {
  std::map<std::tuple<EntityKind, NameId, std::int64_t>, std::uint32_t> known;
  const auto bind = [&](Expr& expr, bool onlyParameters) {
    EntityRef* entity = expr.as<EntityRef>();
    if (entity == nullptr || (onlyParameters && entity->kind != EntityKind::Parameter))
      return;
    // An EQU may change a name too, but only between runs, and it makes the runtime bind afresh.
    const Constant* number = entity->number != nullptr ? entity->number->as<Constant>() : nullptr;
    if (entity->name != noName ? !model.isSteady(entity->name) : number == nullptr)
      return;
    const Binding binding{entity->kind, entity->name,
                          number != nullptr ? static_cast<std::int64_t>(number->value) : 0};
    const std::tuple key(binding.kind, binding.name, binding.number);
    if (!known.contains(key) && model.bindings.size() < mostBindings) {
      known.emplace(key, model.bindings.size());
      model.bindings.push_back(binding);
    }
    if (const auto found = known.find(key); found != known.end())
      entity->binding = found->second;
  };
  // Parameters come first, so that a binding's index is that of its slot in the record.
  for (const bool onlyParameters : {true, false})
    model.walkAll([&](Expr& expr) { bind(expr, onlyParameters); });
}

void layOutParameters(Model& model) {
  // Every slot is cleared when a transaction ends and copied when it splits, used or not.
  constexpr std::ptrdiff_t mostSlots = 32;
  constexpr std::ptrdiff_t slotsForComputed = 4;

  bool hasComputed = false;
  model.walkAll([&](const Expr& expr) {
    const auto* entity = expr.as<EntityRef>();
    hasComputed |= entity != nullptr && entity->kind == EntityKind::Parameter && !entity->binding;
  });
  const std::ptrdiff_t named =
      std::ranges::count(model.bindings, EntityKind::Parameter, &Binding::kind);
  model.parameterSlots =
      static_cast<std::uint32_t>(std::min(mostSlots, named + (hasComputed ? slotsForComputed : 0)));
}

void shortenReads(Model& model) {
  model.walkAll([&](Expr& expr) {
    if (expr.asCall(Op::toInteger) != nullptr &&
        expr.children()[0]->asCall(Op::toNumber) != nullptr)
      expr.node = Call{Op::truncated, expr.children()[0]->as<Call>()->arguments};
    if (expr.asCall(Op::snaP) == nullptr)
      return;
    const EntityRef& parameter = *expr.children()[1]->as<EntityRef>();
    if (!parameter.binding || *parameter.binding >= model.parameterSlots ||
        (parameter.name != noName && model.name(parameter.name).isGivenValue()))
      return;
    const double place = queueStampsFor(model.features) + *parameter.binding;
    expr.node =
        Call{Op::parameterAt, {expr.children()[0], model.make(Type::Integer, Constant{place})}};
  });
}

} // namespace gpssc::frontend
