#include "frontend/analysis/passes.h"

#include <algorithm>
#include <map>

namespace gpssc::frontend {
namespace {

/// Whether it is a parameter whose number no EQU or procedure can change.
bool isFixedParameter(const Model& model, EntityKind kind, NameId name) {
  return kind == EntityKind::Parameter && (name == noName || !model.name(name).isGivenValue());
}

} // namespace

void bindEntities(Model& model) {
  std::map<std::tuple<EntityKind, NameId, std::int64_t>, std::uint32_t> known;
  const auto bind = [&](Expr& expr, bool onlyFixedParameters) {
    EntityRef* entity = expr.as<EntityRef>();
    if (entity == nullptr ||
        (onlyFixedParameters && !isFixedParameter(model, entity->kind, entity->name)))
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
  // Those come first, for Program::reservedSlots.
  for (const bool onlyFixedParameters : {true, false})
    model.walkAll([&](Expr& expr) { bind(expr, onlyFixedParameters); });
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
  // If there are too few, they go to the parameters that a run uses first.
  if (named <= mostSlots)
    model.reservedSlots =
        static_cast<std::uint32_t>(std::ranges::count_if(model.bindings, [&](const Binding& each) {
          return isFixedParameter(model, each.kind, each.name);
        }));
}

void readReservedSlots(Model& model) {
  model.walkAll([&](Expr& expr) {
    if (expr.asCall(Op::snaP) == nullptr)
      return;
    const auto binding = expr.children()[1]->as<EntityRef>()->binding;
    if (!binding || *binding >= model.reservedSlots)
      return;
    const double place = queueStampsFor(model.features) + *binding;
    expr.node =
        Call{Op::parameterAt, {expr.children()[0], model.make(Type::Integer, Constant{place})}};
  });
}

} // namespace gpssc::frontend
