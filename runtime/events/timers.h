// The next arrivals of a few GENERATE blocks, in order. Each is replaced as soon as it leaves, so
// they are cheaper here than among the other events.
#pragma once

#include "runtime/events/event.h"

namespace gpssc::runtime {

class Timers {
public:
  static constexpr std::size_t capacity = 4;

  /// It never comes if there are none.
  GPSSC_INLINE const Event& top() const { return top_; }

  /// False if there is no room.
  GPSSC_INLINE bool push(Event event) {
    if (top_.transaction == nullptr) [[likely]] {
      top_ = event;
      return true;
    }
    if (laterCount_ == capacity - 1) [[unlikely]]
      return false;
    if (event.time < top_.time) {
      later_[laterCount_++] = top_;
      top_ = event;
    } else {
      insertLater(event);
    }
    return true;
  }

  GPSSC_INLINE void pop() { top_ = laterCount_ != 0 ? later_[--laterCount_] : Event(); }

  /// False if there is none, or if the next has the same time.
  GPSSC_INLINE bool popIfAlone(Event& event) {
    if (laterCount_ != 0 ? !(top_.time < later_[laterCount_ - 1].time)
                         : top_.transaction == nullptr) [[unlikely]]
      return false;
    event = top_;
    pop();
    return true;
  }

  bool contains(const Transaction& x) const;
  /// False if it is not here.
  bool remove(const Transaction& x);

  template <class Visit>
  void forEach(Visit visit) const {
    if (top_.transaction != nullptr)
      visit(top_);
    for (std::size_t i = 0; i < laterCount_; ++i)
      visit(later_[i]);
  }

private:
  void insertLater(Event event);

  Event top_;
  std::size_t laterCount_ = 0;
  Event later_[capacity - 1]; ///< Latest first.
};

} // namespace gpssc::runtime
