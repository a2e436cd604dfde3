#pragma once

#include "frontend/source/diagnostics.h"

namespace gpssc::frontend {

/// If the model does not translate, and its text has a mark of GPSS/H,
/// makes sure that an error says so.
void nameOtherDialect(const Sources& sources, Diagnostics& diagnostics);

} // namespace gpssc::frontend
