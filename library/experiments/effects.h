// The EFFECTS library procedure: the analysis of a two-level screening experiment.
#pragma once

#include "library/experiments/observations.h"

#include <string>
#include <string_view>

namespace gpssc::runtime {

/// The table of effects for the journal. Each dimension is a factor with two levels, named A, B and
/// so on. `generators` is the defining relation of the fraction that was run, such as "I=ABCDE".
std::string analyseEffects(const Observations& observations, std::string_view generators);

} // namespace gpssc::runtime
