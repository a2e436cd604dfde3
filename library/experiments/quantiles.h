// Critical values at the 5% level.
#pragma once

#include <cstdint>

namespace gpssc::runtime {

/// Student's t exceeds this in magnitude one time in twenty.
double criticalT(std::int64_t degrees);

/// Fisher's F exceeds this one time in twenty.
double criticalF(std::int64_t effectDegrees, std::int64_t errorDegrees);

} // namespace gpssc::runtime
