// The ANOVA library procedure: a multiway analysis of variance of a result matrix.
#pragma once

#include "library/experiments/observations.h"

#include <cstdint>
#include <string>
#include <vector>

namespace gpssc::runtime {

struct Anova {
  double standardError;
  std::vector<double> residuals; ///< One for each specified cell, in the order of the cells.
  std::string text;              ///< The tables for the journal.
};

/// Each dimension is a factor, named A, B and so on, except `replicateDimension`, which counts from
/// 1 and is 0 if there are no replicates. Interactions of more than `interactionLimit` factors are
/// left in the error. If that has no degrees of freedom, the standard error is 0 and the text says
/// why. An illegal argument or a matrix with no results is an error stop.
Anova analyseVariance(const Observations& observations, std::int64_t replicateDimension,
                      std::int64_t interactionLimit);

} // namespace gpssc::runtime
