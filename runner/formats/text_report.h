// The Standard Report in GPSS World's columns. A figure that is too wide pushes the rest along.
#pragma once

#include "runner/formats/format.h"
#include "session/report/report.h"

namespace gpssc::runtime {

void writeTextReport(const Report& report, const Sink& write);

} // namespace gpssc::runtime
