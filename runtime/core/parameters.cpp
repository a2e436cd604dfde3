#include "runtime/core/parameters.h"

#include "runtime/entities/inventory.h"

#include <algorithm>

namespace gpssc::runtime {

ParameterSlot& spilledSlot(Simulation& sim, Transaction& x, const Parameter& parameter) {
  Vector<NumberedParameter>& spilled = sim.pool.extrasOf(x).parameters;
  const auto index = static_cast<std::size_t>(
      std::ranges::lower_bound(spilled, parameter.number, {}, &NumberedParameter::number) -
      spilled.begin());
  if (index == spilled.size() || spilled[index].number != parameter.number)
    spilled.insert(index, {parameter.number, {}});
  return spilled[index].slot;
}

void failMissingParameter(const Simulation& sim, const Transaction& x, const Parameter& parameter) {
  const NameId name = sim.inventory.all<Parameter>().members().at(parameter.number).spelling;
  const std::string called = sim.inventory.nameOf(parameter.number, name);
  fail("transaction %ld has no parameter %s", x.number, called.c_str());
}

void setParameterOfAny(Simulation& sim, Transaction& x, std::int64_t number, Value value) {
  if (x.place == Place::UserChain)
    static_cast<UserChain*>(x.home)->ranksInDoubt = true;
  setParameter(sim, x, sim.entity<Parameter>(number), std::move(value));
}

void copySpilledParameters(Simulation& sim, const Transaction& parent, Transaction& copy) {
  for (const auto& [number, slot] : parent.extras->parameters)
    sim.pool.extrasOf(copy).parameters.push({number, {slot.value, -slot.touched}});
}

void listParameters(const Simulation& sim, const Transaction& x, Vector<NumberedParameter>& list) {
  list.clear();
  for (const Parameter* parameter : sim.inventory.parametersWithSlots)
    if (const auto& slot = x.tail<ParameterSlot>(parameter->offset); slot.touched != 0)
      list.push({parameter->number, slot});
  if (x.extras != nullptr)
    for (const NumberedParameter& spilled : x.extras->parameters)
      if (spilled.slot.touched != 0)
        list.push(spilled);
  std::ranges::sort(list, {}, [](const NumberedParameter& parameter) {
    return std::pair(std::min<std::int64_t>(parameter.number, 4), -parameter.slot.touched);
  });
}

} // namespace gpssc::runtime
