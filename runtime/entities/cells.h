// The entities that hold one value.
#pragma once

#include "runtime/core/deferred.h"
#include "runtime/entities/entity.h"

namespace gpssc::runtime {

struct Savevalue : Entity {
  static constexpr EntityKind kind = EntityKind::Savevalue;
  Value value;
};

struct LogicSwitch : Entity {
  static constexpr EntityKind kind = EntityKind::LogicSwitch;
  bool isSet = false;
};

struct Variable {
  static constexpr EntityKind kind = EntityKind::Variable;
  Deferred<double> expression;
};

struct BooleanVariable : Variable {
  static constexpr EntityKind kind = EntityKind::BooleanVariable;
};

/// One parameter of all transactions.
struct Parameter {
  static constexpr EntityKind kind = EntityKind::Parameter;
  /// Of its slot in each record. It is 0 if the slots ran out, and values are kept in the extras.
  std::size_t offset = 0;
  std::int64_t number = 0;
};

} // namespace gpssc::runtime
