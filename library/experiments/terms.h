// What ANOVA and EFFECTS share: the terms of a statistical model, and the F test of one.
#pragma once

#include "library/experiments/journal_table.h"

#include <cstddef>
#include <cstdint>
#include <string>

namespace gpssc::runtime {

/// A set of factors, with A in the lowest bit: one for a main effect, several for an interaction,
/// and none for the grand mean.
using Term = std::uint32_t;

/// A matrix has no more dimensions than this.
constexpr std::size_t mostFactors = 6;

constexpr bool involves(Term term, std::size_t factor) {
  return (term >> factor & 1) != 0;
}

/// Its factors' letters, such as "ACD".
std::string nameOf(Term term);

/// Orders terms by their number of factors, then by name.
bool isSimpler(Term a, Term b);

/// A share of the variation in the results.
struct Variation {
  double sumOfSquares = 0;
  std::int64_t degrees = 0;

  double meanSquare() const {
    return degrees > 0 ? sumOfSquares / static_cast<double>(degrees) : 0;
  }

  Variation& operator+=(Variation other) {
    sumOfSquares += other.sumOfSquares;
    degrees += other.degrees;
    return *this;
  }
};

/// Adds F and its critical value to a row, unless there is no error to compare the effect with.
void appendFTest(JournalRow& row, Variation effect, Variation error, Variation total);

} // namespace gpssc::runtime
