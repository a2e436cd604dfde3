#pragma once

#include "debugger/debugger.h"

#include <nlohmann/json_fwd.hpp>

namespace gpssc::workbench {

/// All that the page draws of a halted simulation. scene.ts has its form.
nlohmann::json takeSnapshot(debugger::Debugger& debugger);

} // namespace gpssc::workbench
