// Uniforms and their logarithms, a batch at a time. One source loop is compiled for several
// instruction sets; it has no fused or approximate operation, so all give the same bits.
#pragma once

#include "runtime/random/lehmer.h"
#include "runtime/random/stream.h"
#include "runtime/random/threefry.h"

#include <cstdint>

namespace gpssc::runtime {

enum class InstructionSet { Baseline, Avx2, Avx512 };

/// The widest that this processor has.
InstructionSet bestInstructionSet();

struct BatchResult {
  int count; ///< Of uniforms made.
  /// False if it was cut short before a draw of 0, which has no logarithm, or of 1, which only some
  /// callers accept.
  bool complete;
  StreamState end; ///< After the last step, if complete.
};

/// Takes Stream::batchSize steps from `start`, and writes the uniforms to `values`. It makes none
/// if a step is onto `barrier`.
BatchResult fillBatch(InstructionSet set, StreamState start, std::uint32_t barrier, double* values);

/// The same steps as bytes, after the unread ones, with one of junk at the end. False at `barrier`.
bool fillBytes(InstructionSet set, StreamState start, std::uint32_t barrier, std::uint8_t* bytes);
/// Minus the logarithm of the uniform that starts at each of 3 Stream::batchSize bytes.
void fillLogsOfBytes(InstructionSet set, const std::uint8_t* bytes, double* logs);

/// Uniforms from the modern generator, which gives four for each counter from `first` on.
void fillModernBatch(InstructionSet set, const ThreefryWords& key, std::uint64_t first,
                     std::uint64_t substream, double* values);
/// Puts minus the logarithms of a batch's uniforms Stream::batchSize places further on.
void fillLogs(InstructionSet set, double* values);

} // namespace gpssc::runtime
