// What --load and -D put in a matrix or a function, in place of what the model's commands do. Each
// function throws UsageError.
#pragma once

#include "runtime/entities/function.h"
#include "runtime/entities/matrix.h"
#include "session/commands/engine.h"

#include <vector>

namespace gpssc::runtime {

/// After anything that has changed all of its elements.
void fillAsGiven(Command c, Matrix& matrix);
bool isGiven(Command c, Matrix& matrix, const Value& element);

/// X and Y by turns, as `written` are. It is empty if nothing is loaded.
std::vector<Deferred<double>> givenPoints(Command c, NameId function, Keyword type,
                                          Span<Deferred<double>> written);

} // namespace gpssc::runtime
