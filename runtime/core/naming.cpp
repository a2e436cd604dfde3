// How a simulation's names get their numbers, and its numbers their entities.
#include "runtime/core/error_stop.h"
#include "runtime/core/simulation.h"
#include "runtime/entities/inventory.h"

#include <algorithm>
#include <limits>

namespace gpssc::runtime {

const char* Simulation::spelling(NameId id) const {
  return inventory.names[static_cast<std::size_t>(id)].text.c_str();
}

NameId Simulation::addName(const char* text) {
  inventory.names.push_back({text});
  names_.push({});
  return static_cast<NameId>(names_.size() - 1);
}

std::int64_t Simulation::takeSystemNumber() {
  return inventory.nextSystemNumber++;
}

void Simulation::giveSystemNumber(NameId id) {
  if (isPeeking)
    fail("{} has no value yet", spelling(id));
  const std::int64_t number = takeSystemNumber();
  inventory.names[static_cast<std::size_t>(id)].systemNumber = number;
  inventory.namesBySystemNumber[number] = id;
  name(id) = whole(static_cast<double>(number));
}

template <class T>
[[gnu::noinline]] T& Simulation::createEntity(std::int64_t number, NameId spelledAs) {
  if (number <= 0)
    fail("there is no {} {}: numbers start at 1", describe(T::kind), number);
  if (needsDefinition(T::kind)) {
    const std::string message =
        describe(T::kind) + (' ' + inventory.lastingNameOf(number, spelledAs)) + " is not defined";
    if (isPeeking)
      throw CannotPeek(message);
    fail("{}", message);
  }
  if (isPeeking && T::kind == EntityKind::Parameter)
    fail("no transaction has had that parameter yet");

  if (T* standIn = inventory.all<T>().standIn.get(); isPeeking && standIn != nullptr)
    return *standIn;

  std::unique_ptr<T> created;
  if constexpr (std::is_same_v<T, Stream>)
    created = std::make_unique<Stream>(number, inventory.randomness);
  else if constexpr (std::is_same_v<T, TransactionGroup>)
    created = std::make_unique<TransactionGroup>(inventory.groupNodes);
  else
    created = std::make_unique<T>();
  if constexpr (std::is_same_v<T, Savevalue>)
    created->value = whole(0);
  if (isPeeking)
    return *(inventory.all<T>().standIn = std::move(created));
  if constexpr (std::is_same_v<T, Parameter>) {
    created->number = number;
    auto& withSlots = inventory.parametersWithSlots;
    if (withSlots.size() < pool.layout().parameterSlots) {
      created->offset = pool.layout().slotOffset(withSlots.size());
      withSlots.push_back(created.get());
    }
  }
  return inventory.all<T>().add(number, spelledAs, std::move(created));
}

template <class T>
T& Simulation::entity(std::int64_t number, NameId spelledAs) {
  if constexpr (std::is_same_v<T, Stream>)
    checkNotPeeking("draws a random number");
  T* found = inventory.all<T>().find(number);
  return found != nullptr ? *found : createEntity<T>(number, spelledAs);
}

#define ENTITY(Kind, ...)                                                                          \
  template Kind& Simulation::entity(std::int64_t, NameId);                                         \
  template Kind& Simulation::createEntity(std::int64_t, NameId);
#include "support/entities.def"

void Simulation::forgetWhatNamesMeant() {
  std::fill_n(bindings_, program.bindings.size(), nullptr);
  std::ranges::fill(invariants, std::numeric_limits<double>::quiet_NaN());
}

void* Simulation::bind(BindingId id) {
  const auto index = static_cast<std::size_t>(id);
  const Binding& binding = program.bindings[index];
  void* found = nullptr;
  forEntityKind(binding.kind, [&]<class T>() {
    found = binding.name != noName ? &named<T>(binding.name) : &entity<T>(binding.number);
    if (found != inventory.all<T>().standIn.get())
      bindings_[index] = found;
  });
  return found;
}

} // namespace gpssc::runtime
