// The future events chain.
//
// The next arrivals of the first few GENERATE blocks wait among the Timers. Other events go to a
// list that suits their number: a slot for one, a WinnerTree, or a Ladder when there are too many
// for that. TieGroups stand before the last two while ties are frequent. None of these keeps an
// order among equal times; a ticket in each transaction does. Cancelling only marks an event as
// stale.
#pragma once

#include "runtime/base/memory/owned.h"
#include "runtime/events/timers.h"
#include "runtime/events/winner_tree.h"
#include "support/features.h"

namespace gpssc::runtime {

class Ladder;
class MatchChains;
class TieGroups;

class FutureChain {
public:
  /// It prefetches the `families` that its transactions may meet.
  explicit FutureChain(const MatchChains& families);
  ~FutureChain();

  GPSSC_INLINE void schedule(Transaction& x, double time, Features features) {
    stamp(x, time, features);
    if (slot_.isVacant()) [[likely]]
      slot_.put({time, &x});
    else if (list_ != List::Tree || !tree_.push({time, &x}))
      insert({time, &x});
  }

  /// The same, but quicker for a GENERATE's next transaction.
  GPSSC_INLINE void scheduleArrival(Transaction& x, double time, Features features) {
    stamp(x, time, features);
    if (!timers_.push({time, &x})) [[unlikely]]
      insert({time, &x});
  }

  /// For one that has just been taken. It keeps its order among ties.
  void putBack(Event event) { insert(event); }

  /// The caller gives `x` its new place.
  void cancel(Transaction& x);

  /// Takes the next event if that is simple, which it is not if another has the same time.
  GPSSC_INLINE bool takeIfAlone(Event& event, Features features) {
    const EventSlot& timer = timers_.top();
    if (timer.isBefore(slot_))
      return timers_.popIfAlone(event);
    if (list_ == List::Slot) [[likely]] {
      if (!slot_.isBefore(timer)) [[unlikely]]
        return false;
      event = slot_.take();
      return true;
    }
    if (list_ == List::Tree) [[likely]] {
      // Every stale event is in the tree, so while there is one the tree has a top.
      while (features.has(Feature::Displacement) && staleCount_ != 0 && tree_.top().isStale())
          [[unlikely]]
        dropStaleTop();
      if (tree_.isSurelyAfter(timer))
        return timers_.popIfAlone(event);
      if (!tree_.isSurelyBefore(timer)) [[unlikely]]
        return false;
      event = tree_.top();
      tree_.pop();
      if (tree_.isSurelyAfter(event)) [[likely]]
        return true;
      putBack(event);
      return false;
    }
    event = takeFromLadderIfAlone();
    return event.transaction != nullptr;
  }

  /// No later than the next event, and its very time unless an earlier one is stale.
  double nextTime();
  /// Its very time.
  double nextLiveTime();

  /// The time of the last timer, or 0.
  double lastTimer() const;

  /// Replaces `due` by the events at nextTime(), in the order they were scheduled. They may all
  /// have been stale.
  void takeNext(Vector<Event>& due);

  /// Replaces `events` by all of them, in order of time and then of scheduling.
  void list(Vector<Event>& events) const;

  void clear();

private:
  /// What holds the events that are not timers. Only Grouped has tie groups.
  enum class List : std::uint8_t { Slot, Tree, Ladder, Grouped };

  GPSSC_INLINE void stamp(Transaction& x, double time, Features features) {
    if (features.has(Feature::Places)) {
      x.place = Place::FutureEvents;
      x.departure = time;
    }
    x.ticket = ++tickets_;
  }

  bool slotHoldsEvent() const { return list_ == List::Slot && !slot_.isVacant(); }

  void insert(Event event);
  void insertElsewhere(Event event);
  void outgrow(Event event);
  void dropStaleTop();
  Event takeFromLadderIfAlone();
  Event takeFromLadderOrTimers();
  std::size_t listSize() const;
  void rebuild(bool groupTies);
  void noteTies(std::size_t count);

  List list_ = List::Slot;
  std::uint64_t tickets_ = 0;
  EventSlot slot_; ///< Closed, unless it is the list.
  Timers timers_;
  WinnerTree tree_;
  Owned<Ladder> ladder_;
  Owned<TieGroups> groups_;
  std::size_t staleCount_ = 0;
  std::size_t sampledTimes_ = 0;
  std::size_t sampledEvents_ = 0;
  const MatchChains& families_;
};

} // namespace gpssc::runtime
