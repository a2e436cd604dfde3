// A place for one event, where it is quickest to store, compare and take.
#pragma once

#include "runtime/events/event.h"

namespace gpssc::runtime {

class EventSlot {
public:
  GPSSC_INLINE bool isVacant() const { return key_ == vacant; }

  /// Times are in the order of their bits, and integers compare sooner than doubles.
  GPSSC_INLINE std::uint64_t key() const { return key_; }
  GPSSC_INLINE bool isBefore(const EventSlot& other) const { return key_ < other.key_; }

  /// It must hold an event.
  GPSSC_INLINE Event event() const { return {__builtin_bit_cast(double, key_), transaction_}; }
  /// Its event's, or never.
  GPSSC_INLINE double time() const { return isVacant() ? never : event().time; }

  GPSSC_INLINE void put(Event event) {
    auto key = __builtin_bit_cast(std::uint64_t, event.time);
    // Stored from an integer register, it reaches the next comparison several cycles sooner.
    asm("" : "+r"(key));
    key_ = key;
    transaction_ = event.transaction;
  }

  GPSSC_INLINE Event take() {
    const Event taken = event();
    key_ = vacant;
    return taken;
  }

  /// It is then not vacant, and no other is before it.
  void close() { key_ = 0; }

private:
  static constexpr std::uint64_t vacant = ~std::uint64_t{0};

  std::uint64_t key_ = vacant;
  Transaction* transaction_ = nullptr;
};

} // namespace gpssc::runtime
