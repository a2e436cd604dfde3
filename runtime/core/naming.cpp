// How a simulation's names get their numbers, and its numbers their entities.
#include "runtime/core/simulation.h"
#include "runtime/entities/inventory.h"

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
  const std::int64_t number = takeSystemNumber();
  inventory.names[static_cast<std::size_t>(id)].systemNumber = number;
  name(id) = whole(static_cast<double>(number));
}

template <class T>
[[gnu::noinline]] T& Simulation::createEntity(std::int64_t number, NameId spelledAs) {
  if (number <= 0)
    fail("there is no %s %ld: numbers start at 1", describe(T::kind), number);
  if (needsDefinition(T::kind)) {
    const std::string called = spelledAs != noName ? spelling(spelledAs) : std::to_string(number);
    fail("%s %s is not defined", describe(T::kind), called.c_str());
  }

  std::unique_ptr<T> created;
  if constexpr (std::is_same_v<T, Stream>)
    created = std::make_unique<Stream>(number, inventory.spareNormal);
  else
    created = std::make_unique<T>();
  if constexpr (std::is_same_v<T, Savevalue>)
    created->value = whole(0);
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
  T* found = inventory.all<T>().find(number);
  return found != nullptr ? *found : createEntity<T>(number, spelledAs);
}

template Facility& Simulation::entity(std::int64_t, NameId);
template Storage& Simulation::entity(std::int64_t, NameId);
template Queue& Simulation::entity(std::int64_t, NameId);
template UserChain& Simulation::entity(std::int64_t, NameId);
template Table& Simulation::entity(std::int64_t, NameId);
template Savevalue& Simulation::entity(std::int64_t, NameId);
template LogicSwitch& Simulation::entity(std::int64_t, NameId);
template Matrix& Simulation::entity(std::int64_t, NameId);
template TransactionGroup& Simulation::entity(std::int64_t, NameId);
template NumericGroup& Simulation::entity(std::int64_t, NameId);
template Function& Simulation::entity(std::int64_t, NameId);
template Variable& Simulation::entity(std::int64_t, NameId);
template BooleanVariable& Simulation::entity(std::int64_t, NameId);
template Stream& Simulation::entity(std::int64_t, NameId);
template Parameter& Simulation::entity(std::int64_t, NameId);

void Simulation::forgetBindings() {
  std::fill_n(bindings_, program.bindings.size(), nullptr);
}

void* Simulation::bind(BindingId id) {
  const auto index = static_cast<std::size_t>(id);
  const Binding& binding = program.bindings[index];
  forEntityKind(binding.kind, [&]<class T>() {
    bindings_[index] =
        binding.name != noName ? &named<T>(binding.name) : &entity<T>(binding.number);
  });
  return bindings_[index];
}

} // namespace gpssc::runtime
