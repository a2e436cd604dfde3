// Counts what a simulation does, so that its observer gets a turn now and then.
#pragma once

#include "runtime/base/observer.h"
#include "runtime/base/transaction.h"

namespace gpssc::runtime {

class Pacer {
public:
  explicit Pacer(Observer& observer) : observer_(observer) {}

  /// Counts a move within a transaction's turn, on its way to `block`.
  GPSSC_INLINE void countMoveTo(Transaction& x, BlockNumber block) {
    if (--movesUntilPause == 0) [[unlikely]] {
      x.next = block;
      observer_.pause(&x);
    }
  }
  /// For each call of a procedure, and each turn of a loop in one.
  GPSSC_INLINE void countTurn() {
    if (--turnsLeft_ == 0) [[unlikely]]
      observer_.interject(turnsLeft_ = turnsBetweenInterjections);
  }
  /// For what may take long inside one block, so that limits and signals still act. A unit is some
  /// nanoseconds.
  GPSSC_INLINE void countWork(std::int64_t units) {
    workLeft_ -= units;
    if (workLeft_ <= 0) [[unlikely]]
      interject();
  }
  /// Where the state is half changed. The next to count any work may interject.
  void noteWork() { --workLeft_; }
  [[gnu::noinline]] void interject() {
    workLeft_ = 1 << 14;
    observer_.interject(0);
  }

  /// A move is the start of a transaction's turn, a jump backwards, or a choice among blocks.
  std::int64_t movesUntilPause = 0;
  bool watchesClock = false; ///< For the observer, which must then ask for a pause at every move.

  double horizon = __builtin_inf(); ///< While it watches the clock: no later event takes place.

private:
  static constexpr std::int64_t turnsBetweenInterjections = 1024;

  Observer& observer_;
  std::int64_t turnsLeft_ = turnsBetweenInterjections;
  std::int64_t workLeft_ = 0;
};

} // namespace gpssc::runtime
