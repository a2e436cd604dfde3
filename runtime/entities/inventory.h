// All of a simulation's entities, and the rest of its state that generated code does not see.
#pragma once

#include "runtime/entities/cells.h"
#include "runtime/entities/function.h"
#include "runtime/entities/groups.h"
#include "runtime/entities/matrix.h"
#include "runtime/entities/registry.h"
#include "runtime/entities/resources.h"
#include "runtime/entities/table.h"
#include "runtime/events/event.h"
#include "runtime/random/randomness.h"

#include <string>
#include <tuple>

namespace gpssc::runtime {

struct NameRecord {
  std::string text;
  std::int64_t systemNumber = 0; ///< The one that it was given, if any; EQU does not change this.
};

struct Inventory {
  using Registries = std::tuple<Registry<Facility>, Registry<Storage>, Registry<Queue>,
                                Registry<UserChain>, Registry<Table>, Registry<Savevalue>,
                                Registry<LogicSwitch>, Registry<Matrix>, Registry<TransactionGroup>,
                                Registry<NumericGroup>, Registry<Function>, Registry<Variable>,
                                Registry<BooleanVariable>, Registry<Stream>, Registry<Parameter>>;

  template <class T>
  Registry<T>& all() {
    return std::get<Registry<T>>(registries);
  }
  template <class T>
  const Registry<T>& all() const {
    return std::get<Registry<T>>(registries);
  }

  template <class Visit>
  void forEachRegistry(Visit visit) {
    std::apply([&](auto&... registry) { (visit(registry), ...); }, registries);
  }

  /// What reports and messages call an entity.
  std::string nameOf(std::int64_t number, NameId spelling) const {
    return spelling != noName ? names[static_cast<std::size_t>(spelling)].text
                              : std::to_string(number);
  }

  /// The same in every run: a system number gives way to the name that has it, because it follows
  /// the order of first use.
  std::string lastingNameOf(std::int64_t number, NameId spelling) const {
    const auto owner = namesBySystemNumber.find(number);
    return nameOf(number, spelling == noName && owner != namesBySystemNumber.end() ? owner->second
                                                                                   : spelling);
  }

  /// Visits the entities that are averaged over time.
  template <class Visit>
  void forEachOccupied(Visit visit) const {
    all<Facility>().forEach(visit);
    all<Storage>().forEach(visit);
    all<Queue>().forEach(visit);
    all<UserChain>().forEach(visit);
  }

  Randomness randomness;
  std::pmr::unsynchronized_pool_resource groupNodes; ///< It must outlive the groups.
  Registries registries;
  std::vector<NameRecord> names;
  std::map<std::int64_t, NameId> namesBySystemNumber;
  std::int64_t nextSystemNumber = firstSystemNumber;
  std::vector<const Parameter*> parametersWithSlots;
  std::map<std::pair<BlockNumber, BlockNumber>, std::int64_t> jumps; ///< Since the last RESET.
  Vector<Event> dueEvents;
  std::vector<Transaction*>
      chosenMembers; ///< Reused by the blocks that pick from a chain or group.
  std::unordered_map<std::int64_t, Transaction*> transactionsByNumber; ///< With Feature::Lookup.
};

/// Calls `visit.operator()<T>()` with the type T of the entities of `kind`.
template <class Visit>
void forEntityKind(EntityKind kind, Visit visit) {
  [&]<class... T>(std::type_identity<std::tuple<Registry<T>...>>) {
    ((T::kind == kind ? visit.template operator()<T>() : void()), ...);
  }(std::type_identity<Inventory::Registries>());
}

} // namespace gpssc::runtime
