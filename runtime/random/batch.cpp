#include "runtime/random/batch.h"

#include "runtime/random/logarithm.h"

#include <algorithm>
#include <array>
#include <bit>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace gpssc::runtime {
namespace {

constexpr int size = Stream::batchSize;

/// Element i takes a state i steps ahead, so that no step waits for the one before.
constexpr auto jumps = [] {
  std::array<std::uint32_t, size + 1> powers{1};
  for (int i = 1; i <= size; ++i)
    powers[i] = multiplyModulo(powers[i - 1], streamMultiplier);
  return powers;
}();

using Draws = std::array<std::uint32_t, size>;

/// Moves the draws that are in range to the front, and counts them.
std::ptrdiff_t dropRejected(Draws& draws) {
  std::ptrdiff_t count = 0;
#pragma GCC unroll 8
  for (int i = 0; i < size; ++i) {
    const std::uint32_t draw = draws[i];
    draws[count] = draw;
    count += draw < uniformSteps ? 1 : 0;
  }
  return count;
}

template <auto DropRejected = dropRejected>
[[gnu::always_inline]] inline BatchResult fill(StreamState start, std::uint32_t barrier,
                                               double* values) {
  std::array<std::uint32_t, size + 1> states;
  states[0] = start.x;
  std::uint32_t nearest = 1;
  for (int i = 1; i <= size; ++i) {
    states[i] = multiplyModulo(start.x, jumps[i]);
    nearest = std::min(nearest, states[i] ^ barrier);
  }
  if (nearest == 0) [[unlikely]]
    return {0, false, start};

  // A draw is the unread bytes of one state, then the low bytes of the next.
  const std::uint32_t shift = 8 * start.unreadBytes;
  Draws draws;
  std::uint32_t least = 1;
  for (int i = 0; i < size; ++i) {
    const std::uint32_t draw =
        ((states[i] & 0xffffff) >> (24 - shift) | states[i + 1] << shift) & 0xfffff;
    draws[i] = draw != uniformSteps ? draw : 0;
    least = std::min(least, draws[i]);
  }

  std::ptrdiff_t count = DropRejected(draws);
  if (least == 0) [[unlikely]]
    count = std::find(draws.begin(), draws.end(), 0) - draws.begin();

  for (int i = 0; i < size; ++i) {
    const double u = static_cast<std::int32_t>(draws[i]) / double{uniformSteps};
    values[i] = u;
    values[size + i] = negativeLog(u);
  }
  return {static_cast<int>(count), least != 0, {states[size], start.unreadBytes}};
}

[[gnu::always_inline]] inline void fillModern(const ThreefryWords key, std::uint64_t first,
                                              std::uint64_t substream, double* values) {
  for (std::size_t i = 0; i < size / 4; ++i) {
    const ThreefryWords words = threefry({first + i, substream, 0, 0}, key);
    for (std::size_t word = 0; word < 4; ++word)
      values[4 * i + word] = toUniform(words[word]);
  }
  for (int i = 0; i < size; ++i)
    values[size + i] = negativeLog(values[i]);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void fillModernAvx2(const ThreefryWords& key, std::uint64_t first,
                                            std::uint64_t substream, double* values) {
  fillModern(key, first, substream, values);
}

[[gnu::target("avx512f,avx512dq,avx512vl")]] void fillModernAvx512(const ThreefryWords& key,
                                                                   std::uint64_t first,
                                                                   std::uint64_t substream,
                                                                   double* values) {
  fillModern(key, first, substream, values);
}

[[gnu::target("avx2")]] BatchResult fillAvx2(StreamState start, std::uint32_t barrier,
                                             double* values) {
  return fill(start, barrier, values);
}

[[gnu::target("avx512f,popcnt")]] std::ptrdiff_t dropRejectedAvx512(Draws& draws) {
  std::ptrdiff_t count = 0;
  for (int i = 0; i < size; i += 16) {
    const __m512i some = _mm512_loadu_si512(&draws[i]);
    const __mmask16 inRange = _mm512_cmplt_epu32_mask(some, _mm512_set1_epi32(uniformSteps));
    _mm512_storeu_si512(&draws[count], _mm512_maskz_compress_epi32(inRange, some));
    count += std::popcount(inRange);
  }
  return count;
}

[[gnu::target("avx512f,avx512dq,avx512vl,popcnt")]] BatchResult
fillAvx512(StreamState start, std::uint32_t barrier, double* values) {
  return fill<dropRejectedAvx512>(start, barrier, values);
}
#endif

} // namespace

InstructionSet bestInstructionSet() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
    return InstructionSet::Avx512;
  if (__builtin_cpu_supports("avx2"))
    return InstructionSet::Avx2;
#endif
  return InstructionSet::Baseline;
}

BatchResult fillBatch([[maybe_unused]] InstructionSet set, StreamState start, std::uint32_t barrier,
                      double* values) {
#ifdef __x86_64__
  if (set == InstructionSet::Avx512)
    return fillAvx512(start, barrier, values);
  if (set == InstructionSet::Avx2)
    return fillAvx2(start, barrier, values);
#endif
  return fill(start, barrier, values);
}

void fillModernBatch([[maybe_unused]] InstructionSet set, const ThreefryWords& key,
                     std::uint64_t first, std::uint64_t substream, double* values) {
#ifdef __x86_64__
  if (set == InstructionSet::Avx512) {
    fillModernAvx512(key, first, substream, values);
    return;
  }
  if (set == InstructionSet::Avx2) {
    fillModernAvx2(key, first, substream, values);
    return;
  }
#endif
  fillModern(key, first, substream, values);
}

} // namespace gpssc::runtime
