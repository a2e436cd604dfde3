// The commands that define entities and give them values. A second definition changes the entity
// in place.
#pragma once

#include "runtime/entities/cells.h"
#include "runtime/entities/matrix.h"
#include "session/commands/engine.h"

namespace gpssc::runtime::commands {

void equate(Command c, NameId label, Value value);
void storage(Command c, NameId label, std::int64_t capacity);
void variable(Command c, NameId label, Deferred<double> expression);
void booleanVariable(Command c, NameId label, Deferred<double> expression);
void matrix(Command c, NameId label, Span<std::int64_t> extents);

void function(Command c, NameId label, Keyword type, Deferred<double> argument,
              Deferred<std::int64_t> stream, Span<Deferred<double>> points);

void table(Command c, NameId label, Deferred<double> argument, Deferred<double> firstLimit,
           Deferred<double> width, Deferred<std::int64_t> classes);
void queueTable(Command c, NameId label, Queue& queue, double firstLimit, double width,
                std::int64_t classes);

void initialSavevalue(Command c, Savevalue& cell, Value value);
void initialSwitch(Command c, LogicSwitch& logicSwitch, double value);
void initialElement(Command c, Matrix& cells, Span<std::int64_t> indices, Value value);
void initialMatrix(Command c, Matrix& cells, const Value& value);

void rmult(Command c, Span<Deferred<std::int64_t>> seeds);

} // namespace gpssc::runtime::commands
