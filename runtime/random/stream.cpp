#include "runtime/random/stream.h"

#include "runtime/core/error.h"
#include "runtime/random/batch.h"
#include "runtime/random/logarithm.h"

#include <array>
#include <bit>

namespace gpssc::runtime {
namespace {

/// A stream that mixes uniforms with other draws more often than this is faster without batches.
constexpr int uniformsBeforeBatching = 64;

/// The next 1 to 3 bytes, lowest first, with junk above them. It has no branch because
/// rejections make the need for a step unpredictable.
std::uint32_t takeBytes(StreamState& state, std::uint32_t count) {
  const std::uint32_t stepped = multiplyModulo(state.x, streamMultiplier);
  const std::uint32_t shift = 8 * state.unreadBytes;
  const std::uint32_t bytes = (state.x & 0xffffff) >> (24 - shift) | stepped << shift;
  const std::uint32_t steps = state.unreadBytes < count ? ~0U : 0U;
  state.x ^= (state.x ^ stepped) & steps;
  state.unreadBytes += (3 & steps) - count;
  return bytes;
}

[[gnu::always_inline]] inline std::uint32_t drawBelow(StreamState& state, std::uint32_t bound) {
  if (bound <= 1)
    return 0;
  const auto bits = static_cast<std::uint32_t>(std::bit_width(bound - 1));
  const std::uint32_t mask = ~0U >> (32 - bits);
  for (;;) {
    std::uint32_t value = takeBytes(state, bits > 24 ? 3 : (bits + 7) / 8);
    if (bits > 24)
      value = (value & 0xffffff) | takeBytes(state, 1) << 24;
    if ((value & mask) < bound)
      return value & mask;
  }
}

} // namespace

struct Stream::Batch {
  alignas(64) std::array<double, std::size_t{2} * batchSize> values;
  BatchResult result;
  InstructionSet instructionSet = bestInstructionSet();
};

Stream::Stream(std::int64_t seed, SpareNormal& spare) : spare_(spare) {
  this->seed(seed);
}

Stream::~Stream() {
  delete batch_;
}

void Stream::seed(std::int64_t seed) {
  // A multiple of the modulus would give zeros for ever.
  if (seed <= 0 || seed % streamModulus == 0)
    fail("%ld cannot seed a random stream: a seed is positive and no multiple of %u", seed,
         streamModulus);
  next_ = end_ = nullptr;
  state_ = {static_cast<std::uint32_t>(seed % streamModulus), 0};
}

std::uint32_t Stream::below(std::uint32_t bound) {
  if (end_ != nullptr) [[unlikely]]
    dropBatch();
  uniformsInARow_ = 0;
  return drawBelow(state_, bound);
}

double Stream::positiveUniform() {
  double u = uniform();
  while (u == 0)
    u = uniform();
  return u;
}

double Stream::unbatchedUniform() {
  if (++uniformsInARow_ > uniformsBeforeBatching && refill())
    return *next_++;
  return drawBelow(state_, uniformSteps) / double{uniformSteps};
}

double Stream::unbatchedExponential() {
  const double u = positiveUniform();
  return end_ != nullptr ? next_[batchSize - 1] : negativeLog(u);
}

bool Stream::refill() {
  uniformsInARow_ = uniformsBeforeBatching;
  if (batch_ == nullptr)
    batch_ = new Batch;
  if (end_ != nullptr && batch_->result.complete)
    state_ = batch_->result.end;
  else if (end_ != nullptr)
    dropBatch();

  batch_->result = fillBatch(batch_->instructionSet, state_, batch_->values.data());
  next_ = batch_->result.count > 0 ? batch_->values.data() : nullptr;
  end_ = next_ + batch_->result.count;
  return next_ != nullptr;
}

/// Finds the logical state by repeating the draws that the batch has served.
void Stream::dropBatch() {
  for (const double* served = batch_->values.data(); served != next_; ++served)
    drawBelow(state_, uniformSteps);
  next_ = end_ = nullptr;
}

} // namespace gpssc::runtime
