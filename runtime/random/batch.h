// Uniforms and their logarithms, a batch at a time. One source loop is compiled for several
// instruction sets; it has no fused or approximate operation, so all give the same bits.
#pragma once

#include "runtime/random/stream.h"

#include <cstdint>

namespace gpssc::runtime {

constexpr std::uint32_t streamModulus = 0x7fffffff;
constexpr std::uint32_t streamMultiplier = 397204094;
constexpr std::uint32_t uniformSteps = 1000000;

constexpr std::uint32_t multiplyModulo(std::uint32_t a, std::uint32_t b) {
  const std::uint64_t product = std::uint64_t{a} * b;
  const auto folded = static_cast<std::uint32_t>((product & streamModulus) + (product >> 31));
  return (folded & streamModulus) + (folded >> 31);
}

enum class InstructionSet { Baseline, Avx2, Avx512 };

/// The widest that this processor has.
InstructionSet bestInstructionSet();

struct BatchResult {
  int count;       ///< Of uniforms made.
  bool complete;   ///< False if it was cut short before a uniform of 0, which has no logarithm.
  StreamState end; ///< After the last step, if complete.
};

/// Takes Stream::batchSize steps from `start`. Writes the uniforms to `values`, and minus their
/// logarithms Stream::batchSize places further on.
BatchResult fillBatch(InstructionSet set, StreamState start, double* values);

} // namespace gpssc::runtime
