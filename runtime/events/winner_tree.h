// The event list for up to a few thousand events: a tournament in which each node holds the least
// key below it.
//
// A key is an event's time with the number of its slot in place of the last twelve bits, so a match
// is one unsigned minimum. Keys that agree in the other bits may be a tie, or in the wrong order.
// Both slots are flagged when two such keys meet, and the caller then compares the true times.
// A pop leaves a hole for the next push to fill, so that the pair costs one climb.
#pragma once

#include "runtime/events/event_slot.h"

namespace gpssc::runtime {

class WinnerTree {
public:
  static constexpr std::size_t largest = 4096;

  WinnerTree() { reset(1); }

  /// Empties it. `capacity` is a power of two.
  void reset(std::size_t capacity);

  std::size_t capacity() const { return slots_.size(); }
  std::size_t size() const { return capacity() - freeCount_ - (hole_ != noHole ? 1 : 0); }

  /// False if it is full.
  GPSSC_INLINE bool push(Event event) {
    std::size_t slot = hole_;
    if (slot != noHole)
      hole_ = noHole;
    else if (freeCount_ != 0)
      slot = freeSlots_[--freeCount_];
    else
      return false;
    slots_[slot] = {event, false};
    climb(slot, (__builtin_bit_cast(std::uint64_t, event.time) & ~slotMask) | slot);
    return true;
  }

  /// Closes the hole. The functions below need this first.
  GPSSC_INLINE void settle() {
    if (hole_ == noHole)
      return;
    const std::size_t slot = hole_;
    hole_ = noHole;
    freeSlots_[freeCount_++] = static_cast<std::uint32_t>(slot);
    slots_[slot] = {};
    climb(slot, emptyKey(slot));
  }

  GPSSC_INLINE bool isSurelyAfter(const EventSlot& other) const {
    return other.key() < (topKey_ & ~slotMask);
  }
  /// False if it is empty.
  GPSSC_INLINE bool isSurelyBefore(const EventSlot& other) const {
    return (topKey_ | slotMask) < other.key() && topKey_ < emptyKey(0);
  }
  GPSSC_INLINE const Event& top() const { return slots_[topKey_ & slotMask].event; }
  GPSSC_INLINE bool topIsInDoubt() const { return slots_[topKey_ & slotMask].inDoubt; }
  GPSSC_INLINE void pop() { hole_ = topKey_ & slotMask; }

  /// Exact, whether or not the top is in doubt.
  double earliestTime() const;

  /// Moves the events at `time`, which must be the earliest, to `taken`.
  void takeAt(double time, Vector<Event>& taken);

  template <class Visit>
  void forEach(Visit visit) const {
    for (std::size_t slot = 0; slot < capacity(); ++slot)
      if (slot != hole_ && slots_[slot].event.transaction != nullptr)
        visit(slots_[slot].event);
  }

private:
  static constexpr std::uint64_t slotMask = largest - 1;
  static constexpr std::size_t noHole = ~std::size_t{0};

  struct Slot {
    Event event;
    bool inDoubt = false;
  };

  /// Above every time, and far enough from each other to raise no doubt.
  static std::uint64_t emptyKey(std::size_t slot) {
    return std::uint64_t{1} << 63 | slot * largest | slot;
  }

  /// The rivals are known long before `key`, so their minimum is taken without waiting for it.
  GPSSC_INLINE void climb(std::size_t slot, std::uint64_t key) {
    std::uint64_t* keys = keys_.begin();
    std::uint64_t winner = key;
    std::uint64_t bestRival = ~std::uint64_t{0};
    for (std::size_t node = capacity() + slot; node != 1; node /= 2) {
      keys[node] = winner;
      const std::uint64_t rival = keys[node ^ 1];
      if ((winner ^ rival) <= slotMask) [[unlikely]]
        slots_[winner & slotMask].inDoubt = slots_[rival & slotMask].inDoubt = true;
      bestRival = rival < bestRival ? rival : bestRival;
      winner = bestRival < key ? bestRival : key;
    }
    topKey_ = winner;
  }

  template <class Visit>
  void forEachContender(std::size_t node, std::uint64_t key, Visit& visit) const;

  std::uint64_t topKey_ = 0;
  std::size_t hole_ = noHole;
  std::size_t freeCount_ = 0;
  Vector<std::uint64_t> keys_; ///< Node n's children are 2n and 2n + 1; the root's is topKey_.
  Vector<Slot> slots_;
  Vector<std::uint32_t> freeSlots_;
};

} // namespace gpssc::runtime
