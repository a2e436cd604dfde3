// What the statements of PLUS procedures need.
#pragma once

#include "runtime/core/simulation.h"
#include "runtime/entities/matrix.h"

namespace gpssc::runtime::library {

/// Runs the body of a procedure.
template <class Body>
GPSSC_INLINE Value invoke(Simulation& sim, Body body) {
  sim.checkNotPeeking("calls a procedure");
  sim.countTurn();
  const SiteId caller = sim.procedureSite;
  Value result = sim.nested(body);
  sim.procedureSite = caller;
  return result;
}

GPSSC_INLINE void assignName(Simulation& sim, NameId name, Value value) {
  sim.name(name) = static_cast<Value&&>(value);
}

GPSSC_INLINE void assignElement(Simulation& sim, Value value, Matrix& matrix,
                                Span<std::int64_t> indices) {
  matrix.at(indices) = static_cast<Value&&>(value);
  sim.wake(matrix);
}

/// Of a temporary matrix, which no transaction can wait for.
GPSSC_INLINE const Value& localElement(Matrix& matrix, Span<std::int64_t> indices) {
  return matrix.at(indices);
}

/// A call that translation could only warn of.
[[noreturn]] inline Value unavailable(const Value& reason) {
  fail("{}", reason.data());
}

} // namespace gpssc::runtime::library
