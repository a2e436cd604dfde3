// GPSS World's model settings, as --set gives them.
#pragma once

#include "frontend/model/model.h"

namespace gpssc::frontend {

/// Each is NAME=VALUE. Throws InputError.
Settings parseSettings(const std::vector<std::string>& assignments);

} // namespace gpssc::frontend
