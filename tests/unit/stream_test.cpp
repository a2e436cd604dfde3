#include "runtime/random/stream.h"

#include "runtime/base/error_stop.h"
#include "runtime/random/batch.h"
#include "runtime/random/logarithm.h"
#include "runtime/random/randomness.h"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <random>

namespace gpssc::runtime {
namespace {

constexpr std::uint64_t modulus = 2147483647;
constexpr std::uint64_t multiplier = 397204094;

/// The definition of a stream, a byte at a time.
class NaiveStream {
public:
  explicit NaiveStream(std::uint64_t seed) : x_(seed) {}

  std::uint32_t below(std::uint32_t bound) {
    const auto bits = static_cast<int>(std::bit_width(bound - 1));
    for (;;) {
      std::uint64_t value = 0;
      for (int shift = 0; shift < bits; shift += 8)
        value |= byte() << shift;
      value %= std::uint64_t{1} << bits;
      if (value < bound)
        return static_cast<std::uint32_t>(value);
    }
  }

  double uniform() { return below(1000000) / 1e6; }

  double positiveUniform() {
    const double u = uniform();
    return u > 0 ? u : positiveUniform();
  }

private:
  std::uint64_t byte() {
    if (usedBytes_ == 3) {
      x_ = x_ * multiplier % modulus;
      usedBytes_ = 0;
    }
    return x_ >> 8 * usedBytes_++ & 0xff;
  }

  std::uint64_t x_;
  int usedBytes_ = 3;
};

/// The seed from which the generator reaches `x` after some steps.
std::uint32_t seedBefore(std::uint64_t x, int steps) {
  // By Fermat's little theorem, going back is going modulus - 1 - steps forward.
  std::uint64_t power = multiplier;
  for (std::uint64_t n = modulus - 1 - steps; n > 0; n /= 2, power = power * power % modulus)
    if (n % 2 == 1)
      x = x * power % modulus;
  return static_cast<std::uint32_t>(x);
}

/// A seed whose stream, after `skippedBytes` bytes, gives a uniform of 0 at about the given step.
std::uint32_t seedWithZeroAt(int step, int skippedBytes) {
  for (std::uint64_t top = 1;; ++top)
    for (std::uint64_t low = 0; low < std::uint64_t{1} << 8 * skippedBytes; ++low) {
      const std::uint64_t x = top << 24 | low;
      const std::uint64_t bytes = low | (x * multiplier % modulus) << 24;
      if ((bytes >> 8 * skippedBytes & 0xfffff) == 0)
        return seedBefore(x, step);
    }
}

/// Makes each draw from a Stream and from a NaiveStream, and compares them.
class Streams : public testing::Test {
protected:
  void seed(std::uint32_t value) {
    stream.seed(value);
    naive = NaiveStream(value);
  }

  bool agreeBelow(std::uint32_t bound) { return stream.below(bound) == naive.below(bound); }

  /// On a uniform, a positive uniform or an exponential.
  bool agreeOnReal(std::uint64_t kind) {
    if (kind % 3 == 0)
      return stream.uniform() == naive.uniform();
    if (kind % 3 == 1)
      return stream.positiveUniform() == naive.positiveUniform();
    return stream.unitExponential() == negativeLog(naive.positiveUniform());
  }

  Randomness randomness{{Generator::World}};
  Stream stream{1, randomness};
  NaiveStream naive{1};
};

TEST_F(Streams, StartWithThePublishedValues) {
  for (const double u : {0.842366, 0.777717, 0.880991})
    EXPECT_EQ(stream.uniform(), u);
  stream.seed(1);
  for (const std::uint32_t rn : {638U, 428U, 989U})
    EXPECT_EQ(stream.below(1000), rn);
}

TEST_F(Streams, AgreeOnAnyInterleavingOfDraws) {
  constexpr std::array<std::uint32_t, 12> bounds{1,     2,     7,       256,     257,      1000,
                                                 65536, 65537, 1000000, 1 << 24, 16777217, ~0U};
  std::mt19937_64 choose(1);
  for (int round = 0; round < 20000; ++round) {
    if (choose() % 50 == 0)
      seed(1 + choose() % (modulus - 1));
    for (std::uint64_t left = choose() % (1 << choose() % 12); left > 0; --left)
      ASSERT_TRUE(agreeOnReal(choose())) << "round " << round;
    for (std::uint64_t left = choose() % 4; left > 0; --left)
      ASSERT_TRUE(agreeBelow(bounds[choose() % bounds.size()])) << "round " << round;
  }
}

TEST_F(Streams, AgreeWhereverAZeroFallsInABatch) {
  constexpr int steps = 3 * Stream::batchSize;
  for (int skippedBytes = 0; skippedBytes < 3; ++skippedBytes) {
    const std::uint32_t justBeforeZero = seedWithZeroAt(1, skippedBytes);
    const auto restart = [&](int step) {
      seed(seedBefore(justBeforeZero, step));
      return agreeBelow(1 << 8 * skippedBytes);
    };
    ASSERT_TRUE(restart(0));
    ASSERT_EQ(naive.uniform(), 0);

    for (int step = 0; step < steps; ++step)
      for (int kind = 0; kind < 3; ++kind) {
        ASSERT_TRUE(restart(step));
        for (int draw = 0; draw < steps; ++draw)
          ASSERT_TRUE(agreeOnReal(kind)) << "zero at " << step << ", draw " << draw;
        ASSERT_TRUE(agreeBelow(1000));
      }
  }
}

TEST_F(Streams, RefuseSeedsThatWouldGiveOnlyZeros) {
  EXPECT_THROW(stream.seed(0), ErrorStop);
  EXPECT_THROW(stream.seed(-1), ErrorStop);
  EXPECT_THROW(stream.seed(modulus), ErrorStop);
}

class VectorBatch : public testing::TestWithParam<InstructionSet> {
protected:
  void SetUp() override {
    if (set > bestInstructionSet())
      GTEST_SKIP() << "this processor lacks that instruction set";
  }

  using Values = std::array<double, std::size_t{2} * Stream::batchSize>;
  const InstructionSet set = GetParam();
};

INSTANTIATE_TEST_SUITE_P(Each, VectorBatch,
                         testing::Values(InstructionSet::Avx2, InstructionSet::Avx512));

TEST_P(VectorBatch, GivesTheSameBits) {
  for (std::uint32_t x = 1; x < 2000; ++x) {
    alignas(64) Values expected;
    alignas(64) Values values;
    const BatchResult baseline =
        fillBatch(InstructionSet::Baseline, {x, x % 3}, 0, expected.data());
    const BatchResult result = fillBatch(set, {x, x % 3}, 0, values.data());
    fillLogs(InstructionSet::Baseline, expected.data());
    fillLogs(set, values.data());
    ASSERT_EQ(result.count, baseline.count);
    ASSERT_EQ(result.complete, baseline.complete);
    ASSERT_EQ(result.end.x, baseline.end.x);
    for (int i = 0; i < result.count; ++i) {
      ASSERT_EQ(values[i], expected[i]);
      ASSERT_EQ(values[Stream::batchSize + i], expected[Stream::batchSize + i]);
    }
  }
}

TEST(Lehmer, FindsPositionsOnTheCycle) {
  for (const int steps : {1, 2, 1000, 123456789})
    EXPECT_EQ(positionOnCycle(seedBefore(1, steps)), modulus - 1 - steps);
  EXPECT_EQ(positionOnCycle(1), 0U);
  EXPECT_EQ((positionOnCycle(3) + (modulus - 1) - positionOnCycle(2)) % (modulus - 1), 80'745'591U);
}

/// How many draws a guarded stream shares with GPSS World's, when another starts some steps ahead.
int drawsBeforeTurningModern(int steps, bool otherDrawsFirst) {
  Randomness randomness;
  Stream ahead(1, randomness);
  Stream behind(2, randomness);
  behind.seed(seedBefore(1, steps));
  NaiveStream naive(seedBefore(1, steps));
  int draws = 0;
  if (otherDrawsFirst)
    ahead.uniform();
  for (; draws < 2 * steps && behind.uniform() == naive.uniform(); ++draws)
    if (draws == steps / 2)
      ahead.uniform();
  EXPECT_EQ(randomness.firstToTurn, 2);
  return draws;
}

TEST(OverlapGuard, StopsAStreamWhereTheNextBegins) {
  for (const int steps : {10, 64, 300, 1000, 5000}) {
    // The draws that end before that step, counted with a stream of bytes.
    NaiveStream naive(seedBefore(1, steps));
    int allowed = 0;
    for (int step = 1; step < steps; ++step)
      allowed += (naive.below(1 << 24) & 0xfffff) < 1000000 ? 1 : 0;
    EXPECT_EQ(drawsBeforeTurningModern(steps, true), allowed);
    EXPECT_EQ(drawsBeforeTurningModern(steps, false), allowed);
  }
}

TEST(OverlapGuard, TurnsAStreamModernThatStartsAmongUsedNumbers) {
  Randomness randomness;
  Stream early(2, randomness);
  early.seed(seedBefore(1, 50));
  for (int i = 0; i < 100; ++i)
    early.uniform();
  early.seed(7);
  EXPECT_NE(Stream(1, randomness).uniform(), 0.842366);
  EXPECT_EQ(randomness.firstToTurn, 1);
}

TEST(Threefry, GivesTheReferenceVectorsOfRandom123) {
  constexpr std::uint64_t ones = ~std::uint64_t{0};
  EXPECT_EQ(threefry({}, {}), (ThreefryWords{0x09218ebde6c85537, 0x55941f5266d86105,
                                             0x4bd25e16282434dc, 0xee29ec846bd2e40b}));
  EXPECT_EQ(threefry({ones, ones, ones, ones}, {ones, ones, ones, ones}),
            (ThreefryWords{0x29c24097942bba1b, 0x0371bbfb0f6f4e11, 0x3c231ffa33f83a1c,
                           0xcd29113fde32d168}));
}

TEST(ModernStream, IsThreefryOfItsKeyWithOrWithoutBatches) {
  Randomness randomness{{Generator::Modern, 11, 12}};
  Stream stream(13, randomness);
  stream.seed(14);
  for (std::uint64_t i = 0; i < 2000; ++i) {
    const double u = toUniform(threefry({i / 4, 0, 0, 0}, {11, 12, 13, 14})[i % 4]);
    if (i % 3 == 0)
      ASSERT_EQ(stream.below(1000), static_cast<std::uint32_t>(u * 1000));
    else
      ASSERT_EQ(stream.unitExponential(), negativeLog(u));
    ASSERT_EQ(stream.forBlock(5).uniform(),
              toUniform(threefry({i / 4, 6, 0, 0}, {11, 12, 13, 14})[i % 4]));
  }
}

TEST_P(VectorBatch, GivesTheSameModernBits) {
  Values expected{};
  fillModernBatch(InstructionSet::Baseline, {1, 2, 3, 4}, 5, 6, expected.data());
  Values values{};
  fillModernBatch(set, {1, 2, 3, 4}, 5, 6, values.data());
  EXPECT_EQ(values, expected);
}

TEST(Batch, NegativeLogIsWithinOneUlpOfEveryUniform) {
  for (int step = 1; step < 1000000; ++step) {
    const double u = step / 1e6;
    const long double truth = -std::log(static_cast<long double>(u));
    ASSERT_LT(std::abs(negativeLog(u) - truth), std::ldexp(1.0L, std::ilogb(truth) - 52)) << u;
  }
}

} // namespace
} // namespace gpssc::runtime
