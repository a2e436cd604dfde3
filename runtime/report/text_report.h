// The Standard Report in GPSS World's columns. A figure that is too wide pushes the rest along.
#pragma once

#include "runtime/report/report.h"

#include <functional>
#include <string_view>

namespace gpssc::runtime {

/// The text goes to `write` in pieces, so that a long report needs little memory.
void writeTextReport(const Report& report, const std::function<void(std::string_view)>& write);

} // namespace gpssc::runtime
