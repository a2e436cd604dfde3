#include "library/experiments/analyses.h"

#include "tests/unit/stop_message.h"

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

namespace gpssc::runtime {
namespace {

constexpr auto none = std::nullopt;

/// The rest of the line that starts with `label`, with single spaces.
std::string row(const std::string& text, const std::string& label) {
  const std::size_t found = text.find('\n' + label + "  ");
  if (found == std::string::npos)
    return "(no row)";
  const std::size_t start = found + 1 + label.size();
  std::istringstream words(text.substr(start, text.find('\n', start) - start));
  std::string line;
  for (std::string word; words >> word;)
    line += (line.empty() ? "" : " ") + word;
  return line;
}

// Means of 2 and 6 about 4 give 6 * 2^2 = 24. Each level's own squares are 1 + 0 + 1.
TEST(Anova, OneFactor) {
  const Anova anova = analyseVariance({{2, 3}, {1, 2, 3, 5, 6, 7}}, 2, 1);
  EXPECT_EQ(anova.standardError, 1);
  EXPECT_EQ(anova.residuals, (std::vector<double>{-1, 0, 1, -1, 0, 1}));
  EXPECT_EQ(anova.text, R"(ANOVA
------------------------------------------------------------------------
Source of    Sum of   Degrees of   Mean Square        F   Critical Value
Variance    Squares      Freedom                            of F (p=.05)
------------------------------------------------------------------------
A            24.000            1        24.000   24.000             7.71
------------------------------------------------------------------------
Error         4.000            4         1.000
Total        28.000            5
------------------------------------------------------------------------

----------------------------------------------------------------------
Treatment Level   Count    Mean   Minimum   Maximum      95% C.I. (SE)
A
----------------------------------------------------------------------
1                     3   2.000     1.000     3.000   ( 0.397, 3.603 )
2                     3   6.000     5.000     7.000   ( 4.397, 7.603 )
----------------------------------------------------------------------
)");
}

TEST(Anova, ReplicatesMayBeAnyDimension) {
  const Anova anova = analyseVariance({{3, 2}, {1, 5, 2, 6, 3, 7}}, 1, 1);
  EXPECT_EQ(row(anova.text, "A"), "24.000 1 24.000 24.000 7.71");
  EXPECT_EQ(anova.residuals, (std::vector<double>{-1, -1, 0, 0, 1, 1}));
}

TEST(Anova, ALargeMeanCostsNoDigits) {
  const Anova anova = analyseVariance({{2, 2}, {1e12 + 1, 1e12 + 3, 1e12 + 5, 1e12 + 7}}, 2, 1);
  EXPECT_EQ(row(anova.text, "A"), "16.000 1 16.000 8.000 18.51");
}

// The treatment means are 10, with 3 from A, 2 from B and 1 from AB. Replicates are 1 either side.
TEST(Anova, TwoFactors) {
  const Observations results{{2, 2, 2}, {5, 7, 7, 9, 9, 11, 15, 17}};
  const std::string full = analyseVariance(results, 3, 2).text;
  EXPECT_EQ(row(full, "A"), "72.000 1 72.000 36.000 7.71");
  EXPECT_EQ(row(full, "B"), "32.000 1 32.000 16.000 7.71");
  EXPECT_EQ(row(full, "AB"), "8.000 1 8.000 4.000 7.71");
  EXPECT_EQ(row(full, "Error"), "8.000 4 2.000");
  EXPECT_EQ(row(full, "2  1"), "2 10.000 9.000 11.000 ( 7.224, 12.776 )");

  const std::string additive = analyseVariance(results, 3, 1).text;
  EXPECT_EQ(row(additive, "AB"), "(no row)");
  EXPECT_EQ(row(additive, "Error"), "16.000 5 3.200");
}

// A single 16 among zeros is shared equally by the grand mean and the 15 other terms.
TEST(Anova, InteractionsOfFourFactorsAreError) {
  Observations results{{2, 2, 2, 2}, std::vector<std::optional<double>>(16, 0)};
  results.cells[5] = 16;
  const std::string text = analyseVariance(results, 0, 4).text;
  EXPECT_EQ(row(text, "BCD"), "16.000 1 16.000 1.000 161.45");
  EXPECT_EQ(row(text, "Error"), "16.000 1 16.000");
}

// Means of 2 and 7 about 4 give 3 * 2^2 + 2 * 3^2 = 30.
TEST(Anova, MissingReplicatesAndLevelsAreLeftOut) {
  const Anova anova = analyseVariance({{3, 3}, {1, 2, 3, none, none, none, 6, none, 8}}, 2, 3);
  EXPECT_EQ(row(anova.text, "A"), "30.000 1 30.000 22.500 10.13");
  EXPECT_EQ(row(anova.text, "2"), "(no row)");
  EXPECT_EQ(anova.residuals.size(), 5U);
}

// B adds 10 and A nothing, though A's raw means differ because its levels meet B's unevenly.
// Within a level of A, B explains 2 * 1 / 3 * 10^2.
TEST(Anova, UnbalancedFactorsAreAdjustedForEachOther) {
  const std::string text =
      analyseVariance({{2, 2, 2}, {-1, 1, 10, none, 0, none, 9, 11}}, 3, 2).text;
  EXPECT_EQ(row(text, "A"), "0.000 1 0.000 0.000 18.51");
  EXPECT_EQ(row(text, "B"), "133.333 1 133.333 66.667 18.51");
  EXPECT_EQ(row(text, "AB"), "0.000 1 0.000 0.000 18.51");
  EXPECT_EQ(row(text, "Error"), "4.000 2 2.000");
  EXPECT_NE(text.find("unbalanced"), std::string::npos);
}

// Each result is a + 2b + 3c, and 1 more, the same or 1 less by a square orthogonal to this one.
TEST(Anova, LatinSquare) {
  Observations results{{3, 3, 3}, std::vector<std::optional<double>>(27)};
  for (int a = 0; a < 3; ++a)
    for (int b = 0; b < 3; ++b) {
      const int c = (a + b) % 3;
      results.cells[9 * a + 3 * b + c] = a + 2 * b + 3 * c + (a + 2 * b) % 3 - 1;
    }
  const Anova anova = analyseVariance(results, 0, 1);
  EXPECT_EQ(row(anova.text, "A"), "6.000 2 3.000 1.000 19.00");
  EXPECT_EQ(row(anova.text, "B"), "24.000 2 12.000 4.000 19.00");
  EXPECT_EQ(row(anova.text, "C"), "54.000 2 27.000 9.000 19.00");
  EXPECT_NEAR(anova.standardError, std::sqrt(3), 1e-12);
}

TEST(Anova, WithNoErrorThereIsNoTest) {
  const Anova saturated = analyseVariance({{2, 2}, {1, 2, 3, 8}}, 0, 2);
  EXPECT_EQ(saturated.standardError, 0);
  EXPECT_EQ(row(saturated.text, "A"), "16.000 1 16.000");
  EXPECT_NE(saturated.text.find("No degrees of freedom"), std::string::npos);

  const Anova perfect = analyseVariance({{2, 2}, {0.1, 0.2, 1.1, 1.2}}, 0, 1);
  EXPECT_EQ(row(perfect.text, "A"), "1.000 1 1.000");
}

TEST(Anova, RefusesWhatItCannotAnalyse) {
  const Observations results{{2, 2}, {1, 2, 3, 4}};
  EXPECT_STOP(analyseVariance(results, 3, 1),
              "the replicate dimension of ANOVA must be from 0 to 2, not 3");
  EXPECT_STOP(analyseVariance(results, 2, 0),
              "the interaction limit of ANOVA must be 1 or more, not 0");
  EXPECT_STOP(analyseVariance({{1, 2}, {none, none}}, 2, 1),
              "ANOVA has no results to analyse: every element of the matrix is UNSPECIFIED");
  EXPECT_STOP(analyseVariance({{1, 2}, {1e200, -1e200}}, 2, 1),
              "the sum of squares of ANOVA is too large for a real");

  Observations large{{50, 50}, std::vector<std::optional<double>>(2500, 1)};
  large.cells[0] = none;
  EXPECT_STOP(analyseVariance(large, 0, 2),
              "ANOVA cannot fit 2600 effects to 2499 unevenly replicated treatments: supply the "
              "missing results or lower the interaction limit");
}

// An effect is the change from the first level to the second: twice the 3, 2 and 1 of TwoFactors.
TEST(Effects, FullFactorial) {
  EXPECT_EQ(analyseEffects({{2, 2}, {6, 8, 10, 16}}, "I"),
            R"(--------------------------------------------------------------------------
Alias        Effect    Sum of   Degrees of   F - for Only   Critical Value
Group                 Squares      Freedom   Main Effects     of F (p=.05)
--------------------------------------------------------------------------
A             6.000    36.000            1          9.000           161.45
B             4.000    16.000            1          4.000           161.45
AB            2.000     4.000            1
--------------------------------------------------------------------------
Grand Mean   10.000
Total                  56.000            3
Error                   4.000            1
--------------------------------------------------------------------------
)");
}

TEST(Effects, EitherHalfFractionGivesTheSignsOfTheMainEffects) {
  // The second levels of A, B and C add 1, 2 and 4.
  for (const Observations& half : {Observations{{2, 2, 2}, {0, none, none, 6, none, 5, 3, none}},
                                   Observations{{2, 2, 2}, {none, 4, 2, none, 1, none, none, 7}}}) {
    const std::string text = analyseEffects(half, "i = abc");
    EXPECT_EQ(row(text, "A = BC"), "1.000 1.000 1");
    EXPECT_EQ(row(text, "B = AC"), "2.000 4.000 1");
    EXPECT_EQ(row(text, "C = AB"), "4.000 16.000 1");
  }
}

TEST(Effects, ProductsOfGeneratorsAreAliasesToo) {
  Observations quarter{{2, 2, 2, 2}, std::vector<std::optional<double>>(16)};
  quarter.cells[0b0000] = quarter.cells[0b0011] = 1;
  quarter.cells[0b1100] = quarter.cells[0b1111] = 4;
  EXPECT_EQ(row(analyseEffects(quarter, "I=AB=CD"), "A = B = ACD = BCD"), "3.000 9.000 1");
}

TEST(Effects, RefusesWhatItCannotAnalyse) {
  EXPECT_STOP(analyseEffects({{1, 2}, {1, 2}}, "I"),
              "each dimension of the matrix of EFFECTS must have 2 levels, not 1");
  EXPECT_STOP(analyseEffects({{2, 2}, {1, 2, 3, 4}}, "I=AC"),
              R"(the generators of EFFECTS must be like "I=ABC", with factors from A to B, )"
              R"(not "I=AC")");
  EXPECT_STOP(analyseEffects({{2, 2}, {1, 0, 0, 4}}, "I=AB"),
              "the generators of EFFECTS call for 2 results, with all other elements UNSPECIFIED, "
              "but the matrix has 4");
  EXPECT_STOP(analyseEffects({{2, 2}, {1, 2, none, none}}, "I=AB"),
              "the results of EFFECTS are not a fraction with I=AB");
}

} // namespace
} // namespace gpssc::runtime
