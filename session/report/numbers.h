// Numbers as GPSS World prints them.
#pragma once

#include "runtime/base/value.h"

#include <string>

namespace gpssc::runtime {

/// Rounds to 17 significant digits, and then to `places`, halves away from zero.
std::string fixed(double number, int places);

/// A number as fixed() does, a string in quotes, or UNSPECIFIED.
std::string shown(const Value& value, int places);

/// As SHOW prints it.
std::string shownAlone(const Value& value);

} // namespace gpssc::runtime
