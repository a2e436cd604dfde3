// A transaction's parameters.
#pragma once

#include "runtime/entities/cells.h"
#include "runtime/scheduler/simulation.h"

namespace gpssc::runtime {

/// The slot of a parameter that has none in the record. It is made if need be.
ParameterSlot& spilledSlot(Simulation& sim, Transaction& x, const Parameter& parameter);

[[noreturn, gnu::cold]] void failMissingParameter(const Simulation& sim, const Transaction& x,
                                                  const Parameter& parameter);

GPSSC_INLINE ParameterSlot& slotOf(Simulation& sim, Transaction& x, const Parameter& parameter) {
  if (parameter.offset != 0) [[likely]]
    return x.tail<ParameterSlot>(parameter.offset);
  return spilledSlot(sim, x, parameter);
}

/// For reading or changing. It is an error stop if it does not exist.
GPSSC_INLINE Value& existingParameter(Simulation& sim, Transaction& x, const Parameter& parameter) {
  ParameterSlot& slot = slotOf(sim, x, parameter);
  if (slot.touched == 0) [[unlikely]]
    failMissingParameter(sim, x, parameter);
  slot.touched = ++sim.transactions.parameterTouches;
  return slot.value;
}

/// The same, for the binding whose reserved slot is at that place in the tail.
const Value& parameterOfBinding(Simulation& sim, Transaction& x, std::int64_t place);

/// The same again, but quicker. The slot is also empty if another spelling took one first.
GPSSC_INLINE const Value& parameterAt(Simulation& sim, Transaction& x, std::int64_t place) {
  auto& slot = x.tail<ParameterSlot>(Layout::offsetOf(static_cast<std::size_t>(place)));
  if (slot.touched == 0) [[unlikely]]
    return parameterOfBinding(sim, x, place);
  slot.touched = ++sim.transactions.parameterTouches;
  return slot.value;
}

/// For changing. It is 0 if it did not exist.
GPSSC_INLINE Value& parameterOrZero(Simulation& sim, Transaction& x, const Parameter& parameter) {
  ParameterSlot& slot = slotOf(sim, x, parameter);
  if (slot.touched == 0)
    slot.value = sim.whole(0);
  slot.touched = ++sim.transactions.parameterTouches;
  return slot.value;
}

GPSSC_INLINE void setParameter(Simulation& sim, Transaction& x, const Parameter& parameter,
                               Value value) {
  ParameterSlot& slot = slotOf(sim, x, parameter);
  slot.touched = ++sim.transactions.parameterTouches;
  slot.value = static_cast<Value&&>(value);
}

/// Sets a parameter of a transaction that may be waiting anywhere.
void setParameterOfAny(Simulation& sim, Transaction& x, std::int64_t number, Value value);

void copySpilledParameters(Simulation& sim, const Transaction& parent, Transaction& copy);

/// As SPLIT does, which reverses their order in the report.
GPSSC_INLINE void copyParameters(Simulation& sim, const Transaction& parent, Transaction& copy) {
  const Layout layout = sim.transactions.layout();
  const auto* from = &parent.tail<ParameterSlot>(layout.slotOffset(0));
  auto* to = &copy.tail<ParameterSlot>(layout.slotOffset(0));
  for (std::uint32_t i = 0; i < layout.parameterSlots; ++i)
    to[i] = {from[i].value, -from[i].touched};
  if (parent.extras != nullptr) [[unlikely]]
    copySpilledParameters(sim, parent, copy);
}

/// Replaces `list` by those that exist, in the order of the report: 1 to 3, then the others most
/// recently read or written first.
void listParameters(const Simulation& sim, const Transaction& x, Vector<NumberedParameter>& list);

} // namespace gpssc::runtime
