#include "library/procedures/procedures.h"
#include "runtime/scheduler/parameters.h"

namespace gpssc::runtime::library {
namespace {

Transaction& existing(Simulation& sim, std::int64_t number) {
  Transaction* x = sim.transactions.find(number);
  if (x == nullptr)
    fail("there is no transaction {}", number);
  return *x;
}

} // namespace

double queryExists(Simulation& sim, std::int64_t transaction) {
  return sim.transactions.find(transaction) != nullptr ? 1 : 0;
}

Value queryParameter(Simulation& sim, std::int64_t transaction, const Parameter& parameter) {
  return existingParameter(sim, existing(sim, transaction), parameter);
}

double queryAssemblySet(Simulation& sim, std::int64_t transaction) {
  return static_cast<double>(existing(sim, transaction).assemblySet);
}

double queryPriority(Simulation& sim, std::int64_t transaction) {
  return existing(sim, transaction).priority;
}

double queryMarkTime(Simulation& sim, std::int64_t transaction) {
  return existing(sim, transaction).markTime;
}

} // namespace gpssc::runtime::library
