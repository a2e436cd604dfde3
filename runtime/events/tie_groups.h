// On a whole-number clock most events share their time with others. Only the first to be scheduled
// for a time need go through the event list; the rest follow it here, in order.
#pragma once

#include "runtime/events/event.h"

#include <array>
#include <bit>

namespace gpssc::runtime {

class TieGroups {
public:
  /// How many follow.
  std::size_t size() const { return size_; }

  /// False if `event` must go on the event list: it leads a new group, or its group's place in
  /// the table is taken.
  bool follow(Event event) {
    Group& group = groupFor(event.time);
    if (group.time == event.time) {
      group.followers.push(event.transaction);
      ++size_;
      return true;
    }
    if (group.followers.empty())
      group.time = event.time;
    return false;
  }

  void takeAt(double time, Vector<Event>& taken) {
    Group& group = groupFor(time);
    if (group.time != time)
      return;
    for (Transaction* follower : group.followers)
      taken.push({time, follower});
    size_ -= group.followers.size();
    group.followers.clear();
    group.time = never;
  }

  template <class Visit>
  void forEach(Visit visit) const {
    for (const Group& group : groups_)
      for (Transaction* follower : group.followers)
        visit(Event{group.time, follower});
  }

private:
  static constexpr int tableBits = 10;

  struct Group {
    double time = never;
    Vector<Transaction*> followers;
  };

  Group& groupFor(double time) {
    // Whole numbers differ in their high bits only, which a product alone would not spread.
    const auto bits = std::bit_cast<std::uint64_t>(time);
    return groups_[(bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> (64 - tableBits)];
  }

  std::array<Group, 1 << tableBits> groups_;
  std::size_t size_ = 0;
};

} // namespace gpssc::runtime
