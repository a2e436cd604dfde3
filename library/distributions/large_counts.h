// Poisson and binomial variates in a time that does not grow with their arguments.
#pragma once

#include "runtime/random/stream.h"

namespace gpssc::runtime::library {

/// For a mean of 10 or more.
double largePoisson(Stream& stream, double mean);

/// For any whole number of trials.
double largeBinomial(Stream& stream, double trials, double probability);

/// ln(1 - probability), even where the difference would round to 1.
double logOfComplement(double probability);

} // namespace gpssc::runtime::library
