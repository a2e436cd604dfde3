// The event list for up to a few thousand events: a tournament in which each node holds the least
// key below it.
//
// A key is an event's time with the number of its slot in place of the last twelve bits, so a match
// is one minimum. Keys that agree in the other bits may be a tie, or in the wrong order, and then
// the true times decide.
#pragma once

#include "runtime/events/event_slot.h"

namespace gpssc::runtime {

class WinnerTree {
public:
  static constexpr std::size_t fanOut = 8;
  static constexpr std::size_t largest = 4096;

  WinnerTree() { reset(fanOut); }

  /// Empties it. `capacity` is a power of fanOut.
  void reset(std::size_t capacity);

  std::size_t capacity() const { return slots_.size(); }
  std::size_t size() const { return capacity() - freeCount_; }

  /// False if it is full.
  GPSSC_INLINE bool push(Event event) {
    if (freeCount_ == 0) [[unlikely]]
      return false;
    const std::size_t slot = freeSlots_[--freeCount_];
    slots_[slot] = event;
    const std::uint64_t key = (bitsOf(event.time) & ~slotMask) | slot;
    double* keys = keys_.begin();
    std::size_t node = capacity() + slot;
    keys[node] = asTime(key);
    while ((node /= fanOut) != 1)
      keys[node] = least(asTime(key), keys[node]);
    // Across a branch, the next event can start while this one's variate is still being worked out.
    if (key < topKey_) [[unlikely]] {
      asm("");
      topKey_ = key;
    }
    return true;
  }

  GPSSC_INLINE bool isSurelyAfter(const EventSlot& other) const { return isAfter(other.key()); }
  GPSSC_INLINE bool isSurelyAfter(const Event& other) const { return isAfter(bitsOf(other.time)); }
  /// False if it is empty.
  GPSSC_INLINE bool isSurelyBefore(const EventSlot& other) const {
    return (topKey_ | slotMask) < other.key() && topKey_ != bitsOf(never);
  }
  /// The event with the least key. There must be one.
  GPSSC_INLINE const Event& top() const { return slots_[topKey_ & slotMask]; }
  GPSSC_INLINE void pop() {
    remove(topKey_ & slotMask);
    __builtin_prefetch(top().transaction, 1); // An empty tree's top is in slot 0, and harmless.
  }

  /// Exact, whatever the order of the keys.
  double earliestTime() const;

  /// Moves the events at `time`, which must be the earliest, to `taken`.
  void takeAt(double time, Vector<Event>& taken);

  template <class Visit>
  void forEach(Visit visit) const {
    for (std::size_t slot = 0; slot < capacity(); ++slot)
      if (keys_[capacity() + slot] != never)
        visit(slots_[slot]);
  }

private:
  static constexpr std::uint64_t slotMask = largest - 1;

  GPSSC_INLINE static std::uint64_t bitsOf(double time) {
    return __builtin_bit_cast(std::uint64_t, time);
  }
  GPSSC_INLINE static double asTime(std::uint64_t key) { return __builtin_bit_cast(double, key); }
  GPSSC_INLINE static double least(double a, double b) { return a < b ? a : b; }
  /// Of the siblings of `node` that differ from it by First to End - 1.
  template <std::size_t First, std::size_t End>
  GPSSC_INLINE static double leastRival(const double* keys, std::size_t node) {
    constexpr std::size_t middle = (First + End) / 2;
    if constexpr (middle == First)
      return keys[node ^ First];
    else
      return least(leastRival<First, middle>(keys, node), leastRival<middle, End>(keys, node));
  }

  GPSSC_INLINE bool isAfter(std::uint64_t key) const { return key < (topKey_ & ~slotMask); }

  GPSSC_INLINE void remove(std::size_t slot) {
    freeSlots_[freeCount_++] = static_cast<std::uint32_t>(slot);
    double* keys = keys_.begin();
    double winner = never;
    std::size_t node = capacity() + slot;
    do {
      // A level does not read its own key, and so need not wait for the one below.
      const double rival = leastRival<1, fanOut>(keys, node);
      keys[node] = winner;
      winner = least(rival, winner);
    } while ((node /= fanOut) != 1);
    topKey_ = bitsOf(winner);
  }

  template <class Visit>
  void forEachContender(std::size_t node, Visit& visit) const;

  std::uint64_t topKey_ = 0;
  std::size_t freeCount_ = 0;
  /// Node n's children start at n * fanOut. The root is node 1, and its key is topKey_.
  Vector<double> keys_;
  Vector<Event> slots_;
  Vector<std::uint32_t> freeSlots_;
};

} // namespace gpssc::runtime
