// Least-squares fits of factorial models. Replicates enter as their mean, weighted by their count.
#pragma once

#include "library/experiments/terms.h"

#include <cstdint>
#include <vector>

namespace gpssc::runtime {

/// The level of each factor, counting from 1.
using Levels = std::vector<std::int64_t>;

/// A combination of levels that has at least one result.
struct Treatment {
  Levels levels;
  double count;
  double mean;
};

struct Fit {
  std::vector<double> residuals; ///< Of each treatment's mean.
  std::int64_t parameters = 0;   ///< The number that the data can tell apart.
};

class LinearModel {
public:
  /// There must be at least one treatment.
  explicit LinearModel(std::vector<Treatment> treatments);

  /// Whether the sum of squares of a term is the same whatever else is fitted.
  bool isOrthogonal() const { return orthogonal_; }

  /// The factors that have results at more than one level.
  Term variedFactors() const;

  /// Each term must come after all of its subsets, so the grand mean is first.
  Fit fit(const std::vector<Term>& terms) const;

  /// What `larger` explains and `smaller`, a fit of some of its terms, does not.
  Variation gain(const Fit& smaller, const Fit& larger) const;

private:
  /// The indices of treatments that agree in the levels of a term's factors.
  using Group = std::vector<std::size_t>;

  std::vector<Group> groupsOf(Term term) const;
  std::vector<double> means() const;
  Fit fitBySweeping(const std::vector<Term>& terms) const;
  Fit fitByProjecting(const std::vector<Term>& terms) const;

  /// Weighted by the treatments' counts.
  double dot(const std::vector<double>& a, const std::vector<double>& b) const;

  std::vector<Treatment> treatments_;
  std::vector<std::vector<Group>> groups_; ///< Indexed by term.
  std::vector<std::int64_t> levelCounts_;
  bool orthogonal_;
};

} // namespace gpssc::runtime
