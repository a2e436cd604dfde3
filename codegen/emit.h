// From a Model to one file of C++.
//
// Each block is a function that calls its behaviour in the runtime with constants, so that the C++
// compiler folds the two together, and then jumps straight to the function of the next block. Only
// a transaction that comes to rest, or whose destination is computed, returns to the scheduler.
#pragma once

#include "frontend/model/model.h"

namespace gpssc::codegen {

std::string emit(const frontend::Model& model);

} // namespace gpssc::codegen
