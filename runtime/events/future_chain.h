// The future events chain.
//
// The next arrivals of the first few GENERATE blocks wait in a small sorted array. Other events go
// to a list that suits their number: a WinnerTree, or a Ladder when there are too many for it.
// TieGroups stand before either while ties are frequent. None of these keeps an order among equal
// times; a ticket in each transaction does. Cancelling only marks an event as stale.
#pragma once

#include "runtime/events/winner_tree.h"
#include "support/features.h"

namespace gpssc::runtime {

class Ladder;
class TieGroups;

class FutureChain {
public:
  FutureChain() = default;
  ~FutureChain();

  GPSSC_INLINE void schedule(Transaction& x, double time) {
    stamp(x, time);
    if (!treeAlone_ || !tree_.push({time, &x})) [[unlikely]]
      insert({time, &x});
  }

  /// The same, but quicker for a GENERATE's next transaction.
  GPSSC_INLINE void scheduleArrival(Transaction& x, double time) {
    stamp(x, time);
    if (timerCount_ == mostTimers) [[unlikely]] {
      insert({time, &x});
      return;
    }
    Event* place = &timers_[++timerCount_];
    for (; place[-1].time < time; --place)
      *place = place[-1];
    *place = {time, &x};
  }

  /// The caller gives `x` its new place.
  void cancel(Transaction& x);

  /// Takes the next event if that is simple: if no other has its time. Otherwise the result has no
  /// transaction.
  GPSSC_INLINE Event takeIfAlone(Features features) {
    if (!treeAlone_) [[unlikely]]
      return takeFromLadderIfAlone();
    tree_.settle();
    const double timerTime = timers_[timerCount_].time;
    if (tree_.isSurelyAfter(timerTime))
      return takeTimerIfAlone();
    const Event event = tree_.top();
    if (tree_.topIsInDoubt() || !(event.time < timerTime) ||
        (features.has(Feature::Displacement) && event.isStale())) [[unlikely]]
      return {};
    tree_.pop();
    return event;
  }

  /// No later than the next event, and its very time unless an earlier one is stale.
  double nextTime();

  /// Replaces `due` by the events at nextTime(), in the order they were scheduled. They may all
  /// have been stale.
  void takeNext(Vector<Event>& due);

  /// Replaces `events` by all of them, in order of time and then of scheduling.
  void list(Vector<Event>& events) const;

  void clear();

private:
  static constexpr std::size_t mostTimers = 4;

  GPSSC_INLINE void stamp(Transaction& x, double time) {
    x.place = Place::FutureEvents;
    x.departure = time;
    x.ticket = ++tickets_;
  }

  GPSSC_INLINE Event takeTimerIfAlone() {
    if (timerCount_ == 0 || timers_[timerCount_].time == timers_[timerCount_ - 1].time) [[unlikely]]
      return {};
    return timers_[timerCount_--];
  }

  void insert(Event event);
  Event takeFromLadderIfAlone();
  std::size_t listSize() const;
  void collectListed(Vector<Event>& events) const;
  void rebuild(bool groupTies);
  void noteTies(std::size_t count);

  bool treeAlone_ = true; ///< There is neither a ladder nor tie groups.
  std::uint64_t tickets_ = 0;
  std::size_t timerCount_ = 0;
  Event timers_[mostTimers + 1]; ///< Latest first, after one that never comes.
  WinnerTree tree_;
  Ladder* ladder_ = nullptr;
  TieGroups* groups_ = nullptr;
  std::size_t staleCount_ = 0;
  std::size_t sampledTimes_ = 0;
  std::size_t sampledEvents_ = 0;
};

} // namespace gpssc::runtime
