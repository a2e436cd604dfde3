// Random number streams.
//
// One of GPSS World's is a stream of bytes, three from each step of a Lehmer generator. Draws of
// one, two and three bytes interleave, so its state is the generator's and a count of unread bytes.
// A modern stream is a sequence of uniforms from Threefry, and its state is a position in that.
//
// A stream that keeps giving uniforms makes them a batch at a time. The batch is only a cache, and
// can be thrown away at any moment.
#pragma once

#include "runtime/base/memory/owned.h"
#include "runtime/base/memory/vector.h"
#include "support/vocabulary.h"

#include <cstdint>

namespace gpssc::runtime {

struct Randomness;

/// The polar method makes normal variates in pairs.
struct SpareNormal {
  bool present = false;
  double value = 0;
};

/// The logical state of one of GPSS World's streams.
struct StreamState {
  std::uint32_t x = 1;
  std::uint32_t unreadBytes = 0; ///< The top 0 to 2 of x's three low bytes.
};

struct Stream {
  static constexpr int batchSize = 256;

  /// Its seed is its number.
  Stream(std::int64_t number, Randomness& shared);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  void seed(std::int64_t seed);

  /// A whole number from 0 to bound - 1.
  std::uint32_t below(std::uint32_t bound);

  /// True with a probability of `thousandths` in 1000. GPSS World drops any fraction of those.
  bool chance(double thousandths);

  /// In [0, 1). GPSS World's is a multiple of 1e-6.
  double uniform() {
    if (next_ != end_) [[likely]]
      return takeUniform();
    return unbatchedUniform(false);
  }

  /// The same, but GPSS World's may be 1.
  double closedUniform() {
    if (next_ != end_) [[likely]]
      return takeUniform();
    return unbatchedUniform(true);
  }

  /// A uniform that is not 0, and so has a logarithm.
  double positiveUniform();

  /// -ln(positiveUniform())
  double unitExponential() {
    if (next_ != end_) [[likely]] {
      const double drawn = nextExponential_;
      moveTo(next_ + 1);
      return drawn;
    }
    return unbatchedExponential();
  }

  /// GPSS World keeps one for all streams.
  SpareNormal& spareNormal();

  /// For the draws that a block makes unasked. With the modern generator each block has its own
  /// substream, so that runs of variants of a model stay in step.
  Stream& forBlock(BlockNumber block) {
    if (!hasSubstreams_)
      return *this;
    if (block < substreams_.size() && substreams_[block] != nullptr) [[likely]]
      return *substreams_[block];
    return addSubstream(block);
  }
  Stream& forTies() { return forBlock(0); }

  // For the guards, once it has drawn. Steps count from its seed.
  std::int64_t number() const { return number_; }
  std::uint32_t stepsTaken();
  /// It turns modern there.
  void setLastStep(std::uint32_t step);

  void transfer(Archive& archive);

private:
  struct Batch;

  /// A guarded stream is Unused until its first draw.
  enum class Mode : std::uint8_t { World, Unused, Modern };

  void moveTo(const double* next) {
    next_ = next;
    nextExponential_ = next[batchSize];
  }

  double takeUniform() {
    const double u = *next_;
    moveTo(next_ + 1);
    return u;
  }

  bool drawsFromWorld();
  bool joinGuards();
  void leaveGuards();
  void raiseBarrier();
  std::uint32_t passBarrier(StreamState before, std::uint32_t bound);
  void turnModern(std::int64_t relative);
  std::uint32_t worldBelow(std::uint32_t bound);
  double unbatchedUniform(bool mayBeOne);
  double unbatchedExponential();
  bool refill();
  void dropBatch();
  Stream& addSubstream(BlockNumber block);

  const double* next_ = nullptr; ///< Into the batch's uniforms; their logarithms follow them.
  const double* end_ = nullptr;
  double nextExponential_ = 0; ///< Loaded ahead, because the next event's time waits for it.
  bool hasSubstreams_;
  Mode mode_ = Mode::Unused;
  // While there is a batch, these two are as at its start.
  StreamState state_;
  std::uint64_t position_ = 0;
  std::uint32_t barrier_ = 0; ///< The state at the first of these two steps; no state is 0.
  std::uint32_t lastStep_ = 0;
  std::uint32_t nextReview_ = 0;
  double exposure_ = 0;
  int uniformsInARow_ = 0;
  Vector<Owned<Stream>> substreams_;
  Owned<Batch> batch_;
  std::int64_t number_;
  std::int64_t seed_ = 0;
  std::uint64_t substream_ = 0; ///< 0 for the stream itself.
  SpareNormal spareNormal_;
  Randomness& shared_;
};

} // namespace gpssc::runtime
