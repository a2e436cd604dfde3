// The entities that hold one value.
#pragma once

#include "runtime/base/deferred.h"
#include "runtime/entities/entity.h"

namespace gpssc::runtime {

struct Savevalue : Entity {
  Value value;
};

struct LogicSwitch : Entity {
  bool isSet = false;
};

struct Variable {
  Deferred<double> expression;
};

struct BooleanVariable : Variable {};

/// One parameter of all transactions.
struct Parameter {
  /// Of its slot in each record. It is 0 if the slots ran out, and values are kept in the extras.
  std::size_t offset = 0;
  std::int64_t number = 0;
};

} // namespace gpssc::runtime
