// FN: evaluating a FUNCTION.
#pragma once

#include "runtime/entities/function.h"

namespace gpssc::runtime::library {

/// Once it has its X values.
void complete(Simulation& sim, Function& function);

double function(Simulation& sim, const Function& function);

} // namespace gpssc::runtime::library
