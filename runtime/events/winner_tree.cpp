#include "runtime/events/winner_tree.h"

#include <algorithm>

namespace gpssc::runtime {

void WinnerTree::reset(std::size_t capacity) {
  slots_.reset(capacity);
  freeSlots_.reset(capacity);
  keys_.reset(2 * capacity);
  for (std::size_t slot = 0; slot < capacity; ++slot) {
    freeSlots_[slot] = static_cast<std::uint32_t>(capacity - 1 - slot);
    keys_[capacity + slot] = emptyKey(slot);
  }
  for (std::size_t node = capacity - 1; node > 0; --node)
    keys_[node] = keys_[2 * node];
  topKey_ = emptyKey(0);
  freeCount_ = capacity;
  hole_ = noHole;
}

/// Visits the slots under `node` whose keys agree with the top key.
template <class Visit>
void WinnerTree::forEachContender(std::size_t node, std::uint64_t key, Visit& visit) const {
  if ((key ^ topKey_) > slotMask)
    return;
  if (node >= capacity() || !slots_[key & slotMask].inDoubt) {
    visit(key & slotMask);
    return;
  }
  forEachContender(2 * node, keys_[2 * node], visit);
  forEachContender(2 * node + 1, keys_[2 * node + 1], visit);
}

double WinnerTree::earliestTime() const {
  double earliest = never;
  auto consider = [&](std::size_t slot) { earliest = std::min(earliest, slots_[slot].event.time); };
  forEachContender(1, topKey_, consider);
  return earliest;
}

void WinnerTree::takeAt(double time, Vector<Event>& taken) {
  if (!topIsInDoubt()) {
    if (top().time == time) {
      taken.push(top());
      pop();
    }
    return;
  }
  // List the slots just past the free ones, where settle() will put them anyway.
  std::size_t end = freeCount_;
  auto list = [&](std::size_t slot) {
    if (slots_[slot].event.time == time)
      freeSlots_[end++] = static_cast<std::uint32_t>(slot);
  };
  forEachContender(1, topKey_, list);
  while (freeCount_ != end) {
    hole_ = freeSlots_[freeCount_];
    taken.push(slots_[hole_].event);
    settle();
  }
}

} // namespace gpssc::runtime
