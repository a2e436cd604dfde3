// Finds an entity by its number, its name or its binding. One that needs no definition is created.
#pragma once

#include "runtime/scheduler/names.h"

namespace gpssc::runtime {

class Simulation;

class Entities {
public:
  explicit Entities(Simulation& sim) : sim_(sim) {}

  template <class T>
  T& numbered(std::int64_t number, NameId spelling = noName);
  template <class T>
  T& named(NameId id);
  template <class T>
  GPSSC_INLINE T& bound(BindingId id) {
    void* known = bindings_[static_cast<std::size_t>(id)];
    if (known == nullptr) [[unlikely]]
      known = bind(id);
    return *static_cast<T*>(known);
  }

  /// A name has a new value, and so may mean another entity.
  void unbindAll();

private:
  template <class T>
  T& create(std::int64_t number, NameId spelling);
  void giveSlot(Parameter& parameter);
  void* bind(BindingId id);

  Simulation& sim_;
  void* bindings_[mostBindings] = {};
};

} // namespace gpssc::runtime
