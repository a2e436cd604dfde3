#include "runtime/random/lehmer.h"

#include <initializer_list>

namespace gpssc::runtime {
namespace {

std::uint32_t power(std::uint32_t base, std::uint32_t exponent) {
  std::uint32_t result = 1;
  for (; exponent > 0; exponent /= 2, base = multiplyModulo(base, base))
    if (exponent % 2 == 1)
      result = multiplyModulo(result, base);
  return result;
}

} // namespace

std::uint32_t stateAfter(std::uint32_t state, std::uint32_t steps) {
  return multiplyModulo(state, power(streamMultiplier, steps));
}

// A discrete logarithm, by Pohlig and Hellman's method: the cycle's length has only small factors.
std::uint32_t positionOnCycle(std::uint32_t state) {
  std::uint32_t position = 0;
  std::uint32_t knownModulo = 1;
  for (const std::uint32_t factor : {2, 9, 7, 11, 31, 151, 331}) {
    const std::uint32_t root = power(streamMultiplier, cycleLength / factor);
    const std::uint32_t wanted = power(state, cycleLength / factor);
    std::uint32_t remainder = 0;
    for (std::uint32_t reached = 1; reached != wanted; ++remainder)
      reached = multiplyModulo(reached, root);
    const std::uint32_t stride = knownModulo % factor;
    for (std::uint32_t reached = position % factor; reached != remainder; position += knownModulo)
      reached += reached + stride < factor ? stride : stride - factor;
    knownModulo *= factor;
  }
  return position;
}

} // namespace gpssc::runtime
