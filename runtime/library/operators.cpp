#include "runtime/library/operators.h"

namespace gpssc::runtime::library {

void failDivisionByZero() {
  fail("division by zero");
}

void failNoValue(const Simulation& sim, NameId name) {
  fail("the name %s has no value", sim.spelling(name));
}

void failNoLabel(const Simulation& sim, NameId name) {
  fail("no block has the label %s", sim.spelling(name));
}

Value typedNegate(const Value& a) {
  return typedResult(negate(a.number()), a, a);
}

Value typedAdd(const Value& a, const Value& b) {
  return typedResult(a.number() + b.number(), a, b);
}

Value typedSubtract(const Value& a, const Value& b) {
  return typedResult(a.number() - b.number(), a, b);
}

Value typedMultiply(const Value& a, const Value& b) {
  return typedResult(a.number() * b.number(), a, b);
}

} // namespace gpssc::runtime::library
