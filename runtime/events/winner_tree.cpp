#include "runtime/events/winner_tree.h"

#include <algorithm>

namespace gpssc::runtime {

void WinnerTree::reset(std::size_t capacity) {
  slots_.reset(capacity);
  freeSlots_.reset(capacity);
  keys_.reset(2 * capacity);
  std::ranges::fill(keys_, never);
  for (std::size_t slot = 0; slot < capacity; ++slot)
    freeSlots_[slot] = static_cast<std::uint32_t>(capacity - 1 - slot);
  topKey_ = bitsOf(never);
  freeCount_ = capacity;
}

/// Of the events whose keys agree with the top key.
double WinnerTree::earliestBelow(std::size_t node) const {
  if (node >= capacity())
    return slots_[node - capacity()].time;
  double earliest = never;
  for (std::size_t child = node * fanOut; child < (node + 1) * fanOut; ++child)
    if (bitsOf(keys_[child]) <= (topKey_ | slotMask))
      earliest = std::min(earliest, earliestBelow(child));
  return earliest;
}

double WinnerTree::earliestTime() const {
  if (size() == 0)
    return never;
  // A whole number has lost no bits to its key.
  return (bitsOf(top().time) & slotMask) == 0 ? top().time : earliestBelow(1);
}

void WinnerTree::takeAt(double time, Vector<Event>& taken) {
  const std::size_t before = taken.size();
  while (topKey_ <= (bitsOf(time) | slotMask)) {
    taken.push(top());
    pop();
  }
  std::size_t kept = before;
  for (std::size_t i = before; i < taken.size(); ++i) {
    if (taken[i].time == time)
      taken[kept++] = taken[i];
    else
      push(taken[i]);
  }
  taken.truncate(kept);
}

} // namespace gpssc::runtime
