#pragma once

#include "frontend/model/model.h"

namespace gpssc::frontend {

/// Makes each comparison and truncation that a derivative may evaluate tell the integrator what it
/// decided, so that no step passes over a change of mind. No value changes.
void watchSwitches(Model& model);

} // namespace gpssc::frontend
