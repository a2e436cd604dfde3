#include "library/experiments/terms.h"

#include "library/experiments/quantiles.h"

#include <bit>
#include <utility>

namespace gpssc::runtime {

std::string nameOf(Term term) {
  std::string name;
  for (std::size_t factor = 0; factor < mostFactors; ++factor)
    if (involves(term, factor))
      name += static_cast<char>('A' + factor);
  return name;
}

bool isSimpler(Term a, Term b) {
  return std::pair(std::popcount(a), nameOf(a)) < std::pair(std::popcount(b), nameOf(b));
}

void appendFTest(JournalRow& row, Variation effect, Variation error, Variation total) {
  // A perfect fit still leaves the squares of rounding errors.
  const bool hasError = error.degrees > 0 && error.sumOfSquares > 1e-24 * total.sumOfSquares;
  if (effect.degrees == 0 || !hasError)
    return;
  row.push_back(figure(effect.meanSquare() / error.meanSquare()));
  row.push_back(figure(criticalF(effect.degrees, error.degrees), 2));
}

} // namespace gpssc::runtime
