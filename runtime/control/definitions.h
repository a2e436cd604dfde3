// The commands that define entities and give them values. A second definition changes the entity
// in place.
#pragma once

#include "runtime/core/simulation.h"
#include "runtime/entities/cells.h"
#include "runtime/entities/matrix.h"

namespace gpssc::runtime::commands {

/// A definition's label gets its number before the operands are evaluated.
NameId claim(Simulation& sim, NameId label);

/// What -D gives for one of Program::tunables, or else `written`.
Value tuned(Simulation& sim, std::int64_t tunable, Deferred<Value> written);

void equate(Simulation& sim, NameId label, Value value);
void storage(Simulation& sim, NameId label, std::int64_t capacity);
void variable(Simulation& sim, NameId label, Deferred<double> expression);
void booleanVariable(Simulation& sim, NameId label, Deferred<double> expression);
void matrix(Simulation& sim, NameId label, Span<std::int64_t> extents);

void function(Simulation& sim, NameId label, Keyword type, Deferred<double> argument,
              Deferred<std::int64_t> stream, Span<Deferred<double>> points);

void table(Simulation& sim, NameId label, Deferred<double> argument, Deferred<double> firstLimit,
           Deferred<double> width, Deferred<std::int64_t> classes);
void queueTable(Simulation& sim, NameId label, Queue& queue, double firstLimit, double width,
                std::int64_t classes);

void initialSavevalue(Simulation& sim, Savevalue& cell, Value value);
void initialSwitch(Simulation& sim, LogicSwitch& logicSwitch, double value);
void initialElement(Simulation& sim, Matrix& cells, Span<std::int64_t> indices, Value value);
void initialMatrix(Simulation& sim, Matrix& cells, const Value& value);

void rmult(Simulation& sim, Span<Deferred<std::int64_t>> seeds);

} // namespace gpssc::runtime::commands
