// Each distribution is compared with the distribution function of the manual's density, by the
// Kolmogorov-Smirnov test. Shapes are chosen to give that function a closed form.
#include "library/distributions/distributions.h"

#include "runtime/random/randomness.h"
#include "tests/unit/stop_message.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

namespace gpssc::runtime::library {
namespace {

using Curve = std::function<double(double)>;

double normalBelow(double z) {
  return std::erfc(-z / std::numbers::sqrt2) / 2;
}

double laplaceBelow(double z) {
  return z < 0 ? std::exp(z) / 2 : 1 - std::exp(-z) / 2;
}

double gammaOfThreeBelow(double z) {
  return 1 - std::exp(-z) * (1 + z + z * z / 2);
}

double betaOfTwoAndThreeBelow(double z) {
  return z * z * (6 - 8 * z + 3 * z * z);
}

double logChoose(double n, double k) {
  return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

class Distributions : public testing::Test {
protected:
  /// A sorted sample.
  template <class... Parameters>
  std::vector<double> draw(double (*distribution)(Stream&, Parameters...), auto... arguments) {
    std::vector<double> sample(sampleSize);
    for (double& variate : sample)
      variate = distribution(stream, arguments...);
    std::ranges::sort(sample);
    return sample;
  }

  /// `below` and `upTo` give the probabilities of less than a value, and of no more.
  static void expectFit(const std::vector<double>& sample, const Curve& below, const Curve& upTo) {
    const auto size = static_cast<double>(sample.size());
    double distance = 0;
    double rank = 0;
    for (const double x : sample) {
      ASSERT_FALSE(std::isnan(upTo(x))) << x;
      distance = std::max({distance, below(x) - rank / size, (rank + 1) / size - upTo(x)});
      ++rank;
    }
    EXPECT_LT(distance * std::sqrt(size), 1.95) << "rejected at the 0.1% level";
  }

  static void expectFit(const std::vector<double>& sample, const Curve& below) {
    expectFit(sample, below, below);
  }

  static void expectMasses(const std::vector<double>& sample, const Curve& logMass) {
    ASSERT_GE(sample.front(), 0);
    ASSERT_TRUE(std::ranges::all_of(sample, [](double x) { return x == std::floor(x); }));
    std::vector<double> below{0};
    for (int count = 0; count <= sample.back(); ++count)
      below.push_back(below.back() + std::exp(logMass(count)));
    expectFit(
        sample, [&](double count) { return below[static_cast<std::size_t>(count)]; },
        [&](double count) { return below[static_cast<std::size_t>(count) + 1]; });
  }

  static constexpr std::size_t sampleSize = 40000;

  Randomness randomness{{Generator::World}};
  Stream stream{1, randomness};
};

TEST_F(Distributions, Beta) {
  expectFit(draw(beta, 1, 5, 2, 3), [](double x) { return betaOfTwoAndThreeBelow((x - 1) / 4); });
  expectFit(draw(beta, 0, 1, 0.5, 0.5),
            [](double x) { return 2 / std::numbers::pi * std::asin(std::sqrt(x)); });
}

TEST_F(Distributions, BetaOfShapesWhoseGammasUnderflow) {
  const std::vector<double> sample = draw(beta, 0, 1, 1e-4, 3e-4);
  const auto high = std::ranges::count_if(sample, [](double x) { return x > 0.5; });
  EXPECT_NEAR(static_cast<double>(high) / static_cast<double>(sampleSize), 0.25, 0.007);
}

TEST_F(Distributions, Binomial) {
  const auto expectBinomial = [&](double n, double p) {
    SCOPED_TRACE(testing::Message() << n << " trials of " << p);
    expectMasses(draw(binomial, n, p), [&](double k) {
      return logChoose(n, k) + k * std::log(p) + (n - k) * std::log1p(-p);
    });
  };
  expectBinomial(20, 0.3);
  for (const double probability : {1e-4, 5.1e-4, 0.3, 0.9, 0.9999})
    expectBinomial(20000, probability);
  expectBinomial(1e9, 3e-9);
}

TEST_F(Distributions, DiscreteUniform) {
  expectMasses(draw(discreteUniform, 2.9, 7.9),
               [](double k) { return std::log(k >= 2 && k <= 7 ? 1. / 6 : 0); });
}

TEST_F(Distributions, Exponential) {
  expectFit(draw(exponential, 1, 2), [](double x) { return 1 - std::exp(-(x - 1) / 2); });
}

TEST_F(Distributions, ExtremeValues) {
  expectFit(draw(extremeValueA, 1, 2), [](double x) { return std::exp(-std::exp((1 - x) / 2)); });
  expectFit(draw(extremeValueB, 1, 2),
            [](double x) { return 1 - std::exp(-std::exp((x - 1) / 2)); });
}

TEST_F(Distributions, Gamma) {
  expectFit(draw(gamma, 1, 2, 0.5), [](double x) { return std::erf(std::sqrt((x - 1) / 2)); });
  expectFit(draw(gamma, 1, 2, 1), [](double x) { return 1 - std::exp(-(x - 1) / 2); });
  expectFit(draw(gamma, 1, 2, 3), [](double x) { return gammaOfThreeBelow((x - 1) / 2); });
}

TEST_F(Distributions, Geometric) {
  expectMasses(draw(geometric, 0.2), [](double k) { return std::log(0.2) + k * std::log(0.8); });
  expectFit(draw(geometric, 1e-20), [](double k) { return 1 - std::exp(-k * 1e-20); });
}

TEST_F(Distributions, InverseGaussian) {
  for (const double shape : {3.0, 1e-9})
    expectFit(draw(inverseGaussian, 0, 2, shape), [&](double x) {
      const double root = std::sqrt(shape / x);
      return normalBelow(root * (x / 2 - 1)) + std::exp(shape) * normalBelow(-root * (x / 2 + 1));
    });
}

TEST_F(Distributions, InverseWeibull) {
  expectFit(draw(inverseWeibull, 1, 2, 3),
            [](double x) { return std::exp(-std::pow(3 * (x - 1), -2)); });
}

TEST_F(Distributions, Laplace) {
  expectFit(draw(laplace, 1, 2), [](double x) { return laplaceBelow((x - 1) / 2); });
}

TEST_F(Distributions, Logistic) {
  expectFit(draw(logistic, 1, 2), [](double x) { return 1 / (1 + std::exp((1 - x) / 2)); });
}

TEST_F(Distributions, LogLaplace) {
  expectFit(draw(logLaplace, 1, 2, 3),
            [](double x) { return laplaceBelow(3 * std::log((x - 1) / 2)); });
}

TEST_F(Distributions, LogLogistic) {
  expectFit(draw(logLogistic, 1, 2, 3),
            [](double x) { return 1 / (1 + std::pow((x - 1) / 2, -3)); });
}

TEST_F(Distributions, LogNormal) {
  expectFit(draw(logNormal, 1, -2, 3),
            [](double x) { return normalBelow((std::log(x - 1) + 2) / 3); });
}

TEST_F(Distributions, NegativeBinomial) {
  const auto expectNegativeBinomial = [&](double s, double p) {
    SCOPED_TRACE(testing::Message() << s << " successes of " << p);
    expectMasses(draw(negativeBinomial, s, p), [&](double k) {
      return logChoose(s + k - 1, k) + s * std::log(p) + k * std::log1p(-p);
    });
  };
  expectNegativeBinomial(4, 0.3);
  expectNegativeBinomial(5000, 0.3);
  expectNegativeBinomial(5000, 0.999);
}

TEST_F(Distributions, Normal) {
  expectFit(draw(normal, 1, 2), [](double x) { return normalBelow((x - 1) / 2); });
}

TEST_F(Distributions, NormalKeepsOneUnscaledSpareForAllStreams) {
  normal(stream, 0, 1);
  const double second = normal(stream, 0, 1);
  stream.seed(1);
  normal(stream, 5, 7);
  Stream other(2, randomness);
  EXPECT_EQ(normal(other, 1, 2), 1 + 2 * second);
}

TEST_F(Distributions, Pareto) {
  expectFit(draw(pareto, 2, 3), [](double x) { return 1 - std::pow(2 / x, 3); });
}

TEST_F(Distributions, Pearson) {
  expectFit(draw(pearson5, 1, 2, 3), [](double x) { return 1 - gammaOfThreeBelow(2 / (x - 1)); });
  expectFit(draw(pearson6, 1, 4, 2, 3),
            [](double x) { return betaOfTwoAndThreeBelow((x - 1) / (x - 1 + 4)); });
}

TEST_F(Distributions, Poisson) {
  for (const double mean : {0.1, 4.0, 700.0, 701.0, 1e5}) {
    SCOPED_TRACE(mean);
    expectMasses(draw(poisson, mean),
                 [&](double k) { return k * std::log(mean) - mean - std::lgamma(k + 1); });
  }
}

TEST_F(Distributions, HugeCountsAreNormal) {
  expectFit(draw(poisson, 1e14), [](double k) { return normalBelow((k - 1e14) / 1e7); });
  expectFit(draw(binomial, 4e14, 0.5), [](double k) { return normalBelow((k - 2e14) / 1e7); });
}

TEST_F(Distributions, Triangular) {
  expectFit(draw(triangular, 1, 5, 2),
            [](double x) { return x < 2 ? (x - 1) * (x - 1) / 4 : 1 - (5 - x) * (5 - x) / 12; });
  expectFit(draw(triangular, 0, 1, 0), [](double x) { return 1 - (1 - x) * (1 - x); });
}

TEST_F(Distributions, Uniform) {
  expectFit(draw(uniform, 1, 5), [](double x) { return (x - 1) / 4; });
}

TEST_F(Distributions, Weibull) {
  expectFit(draw(weibull, 1, 2, 3),
            [](double x) { return 1 - std::exp(-std::pow((x - 1) / 2, 3)); });
}

TEST_F(Distributions, LimitingArgumentsGiveConstants) {
  EXPECT_EQ(beta(stream, 3, 3, 1, 2), 3);
  EXPECT_EQ(binomial(stream, 0, 0.5), 0);
  EXPECT_EQ(binomial(stream, 1e6, 0), 0);
  EXPECT_EQ(binomial(stream, 1e6, 1), 1e6);
  EXPECT_EQ(discreteUniform(stream, 3, 3), 3);
  EXPECT_EQ(gamma(stream, 0, 1, 1e308), 1e308);
  EXPECT_EQ(geometric(stream, 1), 0);
  EXPECT_EQ(negativeBinomial(stream, 1e6, 1), 0);
  EXPECT_EQ(normal(stream, 3, 0), 3);
  EXPECT_EQ(poisson(stream, 1e308), 1e308);
  EXPECT_EQ(triangular(stream, 3, 3, 3), 3);
  EXPECT_EQ(uniform(stream, 3, 3), 3);
  EXPECT_EQ(weibull(stream, 3, 0, 2), 3);
}

TEST_F(Distributions, IllegalArgumentsStop) {
  EXPECT_STOP(beta(stream, 0, 1, 1, 0), "the second shape of BETA must be positive, not 0");
  EXPECT_STOP(binomial(stream, -1, 0.5), "the trial count of BINOMIAL must be 0 or more, not -1");
  EXPECT_STOP(binomial(stream, 1, 1.5), "the probability of BINOMIAL must be from 0 to 1, not 1.5");
  EXPECT_STOP(discreteUniform(stream, 2, 1),
              "the minimum of DUNIFORM, 2, must not exceed its maximum, 1");
  EXPECT_STOP(exponential(stream, 0, 0), "the scale of EXPONENTIAL must be positive, not 0");
  EXPECT_STOP(extremeValueA(stream, 0, -1), "the scale of EXTVALA must be 0 or more, not -1");
  EXPECT_STOP(extremeValueB(stream, 0, -1), "the scale of EXTVALB must be 0 or more, not -1");
  EXPECT_STOP(gamma(stream, 0, 1, 0), "the shape of GAMMA must be positive, not 0");
  EXPECT_STOP(geometric(stream, 0),
              "the probability of GEOMETRIC must be above 0 and at most 1, not 0");
  EXPECT_STOP(inverseGaussian(stream, 0, 0, 1), "the scale of INVGAUSS must be positive, not 0");
  EXPECT_STOP(inverseWeibull(stream, 0, 1, 0), "the shape of INVWEIBULL must be positive, not 0");
  EXPECT_STOP(laplace(stream, 0, -1), "the scale of LAPLACE must be 0 or more, not -1");
  EXPECT_STOP(logistic(stream, 0, -1), "the scale of LOGISTIC must be 0 or more, not -1");
  EXPECT_STOP(logLaplace(stream, 0, 1, 0), "the shape of LOGLAPLACE must be positive, not 0");
  EXPECT_STOP(logLogistic(stream, 0, 1, 0), "the shape of LOGLOGIS must be positive, not 0");
  EXPECT_STOP(logNormal(stream, 0, 1, -1), "the shape of LOGNORMAL must be 0 or more, not -1");
  EXPECT_STOP(negativeBinomial(stream, -1, 0.5),
              "the success count of NEGBINOM must be 0 or more, not -1");
  EXPECT_STOP(normal(stream, 0, -1), "the standard deviation of NORMAL must be 0 or more, not -1");
  EXPECT_STOP(pareto(stream, 0, 1), "the location of PARETO must be positive, not 0");
  EXPECT_STOP(pearson5(stream, 0, 0, 1), "the scale of PEARSON5 must be positive, not 0");
  EXPECT_STOP(pearson6(stream, 0, 1, 0, 1), "the first shape of PEARSON6 must be positive, not 0");
  EXPECT_STOP(poisson(stream, 0), "the mean of POISSON must be positive, not 0");
  EXPECT_STOP(triangular(stream, 1, 2, 3),
              "the mode of TRIANGULAR, 3, must not exceed its maximum, 2");
  EXPECT_STOP(uniform(stream, 2, 1), "the minimum of UNIFORM, 2, must not exceed its maximum, 1");
  EXPECT_STOP(weibull(stream, 0, 1, 0), "the shape of WEIBULL must be positive, not 0");
}

TEST_F(Distributions, OverflowStops) {
  EXPECT_STOP(exponential(stream, 1.7e308, 1.7e308),
              "EXPONENTIAL drew a value that is too large for a real");
  EXPECT_STOP(uniform(stream, -1e308, 1e308), "UNIFORM drew a value that is too large for a real");
  EXPECT_STOP(logNormal(stream, 0, 1000, 1), "LOGNORMAL drew a value that is too large for a real");
}

} // namespace
} // namespace gpssc::runtime::library
