#include "runtime/events/winner_tree.h"

#include <algorithm>
#include <bit>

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

/// Visits the slots under `node` whose keys agree with the top key.
template <class Visit>
void WinnerTree::forEachContender(std::size_t node, Visit& visit) const {
  const std::size_t first = node * fanOut;
  // With one branch for each child, most would be mispredicted.
  unsigned contenders = 0;
  for (std::size_t i = 0; i < fanOut; ++i)
    contenders |= (bitsOf(keys_[first + i]) <= (topKey_ | slotMask) ? 1U : 0U) << i;
  for (; contenders != 0; contenders &= contenders - 1) {
    const std::size_t child = first + static_cast<std::size_t>(std::countr_zero(contenders));
    if (child >= capacity())
      visit(child - capacity());
    else
      forEachContender(child, visit);
  }
}

double WinnerTree::earliestTime() const {
  if (size() == 0)
    return never;
  // None is before a time that has lost no bits to its key, as a modest whole number has not.
  double earliest = top().time;
  auto consider = [&](std::size_t slot) { earliest = std::min(earliest, slots_[slot].time); };
  if ((bitsOf(earliest) & slotMask) != 0)
    forEachContender(1, consider);
  return earliest;
}

void WinnerTree::takeAt(double time, Vector<Event>& taken) {
  if (isAfter(bitsOf(time)))
    return;
  // List the slots just past the free ones, where remove() will put them anyway.
  std::size_t end = freeCount_;
  auto list = [&](std::size_t slot) {
    if (slots_[slot].time == time)
      freeSlots_[end++] = static_cast<std::uint32_t>(slot);
  };
  forEachContender(1, list);
  while (freeCount_ != end) {
    taken.push(slots_[freeSlots_[freeCount_]]);
    remove(freeSlots_[freeCount_]);
  }
}

} // namespace gpssc::runtime
