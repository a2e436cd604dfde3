// The Standard Report in GPSS World's columns. A figure that is too wide pushes the rest along.
#pragma once

#include "runtime/formats/format.h"
#include "runtime/report/report.h"

namespace gpssc::runtime {

void writeTextReport(const Report& report, const Sink& write);

} // namespace gpssc::runtime
