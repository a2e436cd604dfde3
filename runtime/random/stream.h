// GPSS World's random number streams.
//
// A stream is a stream of bytes, three from each step of a Lehmer generator. Draws of one, two and
// three bytes interleave, so its state is the generator's and a count of unread bytes. A stream
// that keeps giving uniforms makes them a batch at a time. The batch is only a cache: any other
// draw throws it away.
#pragma once

#include "support/vocabulary.h"

#include <cstdint>

namespace gpssc::runtime {

/// The polar method makes normal variates in pairs. GPSS World keeps one spare for all streams.
struct SpareNormal {
  bool present = false;
  double value = 0;
};

/// The logical state of a stream.
struct StreamState {
  std::uint32_t x = 1;
  std::uint32_t unreadBytes = 0; ///< The top 0 to 2 of x's three low bytes.
};

class Stream {
public:
  static constexpr EntityKind kind = EntityKind::Stream;
  static constexpr int batchSize = 256;

  Stream(std::int64_t seed, SpareNormal& spare);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  void seed(std::int64_t seed);

  /// A whole number from 0 to bound - 1.
  std::uint32_t below(std::uint32_t bound);

  /// A multiple of 1e-6 in [0, 1).
  double uniform() {
    if (next_ != end_) [[likely]]
      return *next_++;
    return unbatchedUniform();
  }

  /// A uniform that is not 0, and so has a logarithm.
  double positiveUniform();

  /// -ln(positiveUniform())
  double unitExponential() {
    if (next_ != end_) [[likely]]
      return next_++[batchSize];
    return unbatchedExponential();
  }

  SpareNormal& spareNormal() { return spare_; }

private:
  struct Batch;

  double unbatchedUniform();
  double unbatchedExponential();
  bool refill();
  void dropBatch();

  const double* next_ = nullptr; ///< Into the batch's uniforms; their logarithms follow them.
  const double* end_ = nullptr;
  StreamState state_; ///< While there is a batch, the state at its start.
  int uniformsInARow_ = 0;
  Batch* batch_ = nullptr;
  SpareNormal& spare_;
};

} // namespace gpssc::runtime
