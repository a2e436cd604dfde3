// ANOVA and EFFECTS, of the results that a model collects in a matrix.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpssc::runtime {

struct Observations {
  std::vector<std::int64_t> shape;
  /// In row-major order: the last index runs fastest. An UNSPECIFIED element has no value.
  std::vector<std::optional<double>> cells;
};

/// The ANOVA library procedure: a multiway analysis of variance of a result matrix.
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

/// The table of effects for the journal. Each dimension is a factor with two levels, named A, B and
/// so on. `generators` is the defining relation of the fraction that was run, such as "I=ABCDE".
std::string analyseEffects(const Observations& observations, std::string_view generators);

} // namespace gpssc::runtime
