#include "runtime/events/future_chain.h"

#include "runtime/events/ladder.h"
#include "runtime/events/tie_groups.h"

#include <algorithm>
#include <utility>

namespace gpssc::runtime {
namespace {

/// Well below the tree's limit, so that a population near it does not go back and forth.
constexpr std::size_t smallestLadder = WinnerTree::largest / 4;

/// Drops the stale events and sorts the rest. A transaction that was cancelled and then scheduled
/// for the same time again has two events that look live, so one of those goes too.
void tidy(Vector<Event>& events, bool mayBeStale) {
  const auto precedes = [](const Event& a, const Event& b) {
    return a.time != b.time ? a.time < b.time : a.transaction->ticket < b.transaction->ticket;
  };
  const auto isSame = [](const Event& a, const Event& b) { return a.transaction == b.transaction; };
  Event* end = events.end();
  if (mayBeStale)
    end = std::remove_if(events.begin(), end, [](const Event& event) { return event.isStale(); });
  if (!std::is_sorted(events.begin(), end, precedes))
    std::sort(events.begin(), end, precedes);
  if (mayBeStale)
    end = std::unique(events.begin(), end, isSame);
  events.truncate(static_cast<std::size_t>(end - events.begin()));
}

} // namespace

FutureChain::~FutureChain() {
  delete ladder_;
  delete groups_;
}

void FutureChain::insert(Event event) {
  if (groups_ != nullptr && groups_->follow(event))
    return;
  if (ladder_ != nullptr) {
    ladder_->push(event);
    return;
  }
  if (tree_.push(event))
    return;

  Vector<Event> events;
  tree_.forEach([&](const Event& listed) { events.push(listed); });
  events.push(event);
  if (tree_.capacity() < WinnerTree::largest) {
    tree_.reset(2 * tree_.capacity());
    for (const Event& listed : events)
      tree_.push(listed);
  } else {
    tree_.reset(1);
    ladder_ = new Ladder;
    treeAlone_ = false;
    for (const Event& listed : events)
      ladder_->push(listed);
  }
}

void FutureChain::cancel(Transaction& x) {
  x.place = Place::Blocked;
  Event* end = timers_ + timerCount_ + 1;
  if (std::remove_if(timers_ + 1, end, [&](const Event& e) { return e.transaction == &x; }) != end)
    --timerCount_;
  else if (++staleCount_ > listSize() / 2 + 32)
    rebuild(groups_ != nullptr);
}

Event FutureChain::takeFromLadderIfAlone() {
  if (groups_ != nullptr || ladder_->size() < smallestLadder)
    return {};
  const Event event = ladder_->top();
  const double timerTime = timers_[timerCount_].time;
  if (timerTime < event.time)
    return takeTimerIfAlone();
  if (timerTime == event.time || (staleCount_ != 0 && event.isStale()))
    return {};
  ladder_->pop();
  if (ladder_->top().time != event.time) [[likely]]
    return event;
  ladder_->push(event);
  return {};
}

double FutureChain::nextTime() {
  if (ladder_ != nullptr && ladder_->size() == 0)
    rebuild(groups_ != nullptr);
  tree_.settle();
  return std::min(timers_[timerCount_].time,
                  ladder_ != nullptr ? ladder_->top().time : tree_.earliestTime());
}

void FutureChain::takeNext(Vector<Event>& due) {
  due.clear();
  const double time = nextTime();
  if (time == never)
    return;
  if (ladder_ == nullptr)
    tree_.takeAt(time, due);
  for (; ladder_ != nullptr && ladder_->size() != 0 && ladder_->top().time == time; ladder_->pop())
    due.push(ladder_->top());
  if (groups_ != nullptr)
    groups_->takeAt(time, due);
  while (timers_[timerCount_].time == time)
    due.push(timers_[timerCount_--]);

  const std::size_t taken = due.size();
  tidy(due, staleCount_ != 0);
  staleCount_ -= taken - due.size();
  noteTies(taken);
  if (ladder_ != nullptr && ladder_->size() < smallestLadder && listSize() < 2 * smallestLadder)
    rebuild(groups_ != nullptr);
}

/// Tie groups pay when three or more events share a time, on average.
void FutureChain::noteTies(std::size_t count) {
  ++sampledTimes_;
  sampledEvents_ += count;
  if (sampledEvents_ < listSize() + 256)
    return;
  const bool groupTies = sampledEvents_ >= (groups_ != nullptr ? 2 : 3) * sampledTimes_;
  sampledTimes_ = sampledEvents_ = 0;
  if (groupTies != (groups_ != nullptr))
    rebuild(groupTies);
}

std::size_t FutureChain::listSize() const {
  return (ladder_ != nullptr ? ladder_->size() : tree_.size()) +
         (groups_ != nullptr ? groups_->size() : 0);
}

void FutureChain::collectListed(Vector<Event>& events) const {
  const auto add = [&](const Event& event) { events.push(event); };
  events.clear();
  events.reserve(listSize() + mostTimers);
  tree_.forEach(add);
  if (ladder_ != nullptr)
    ladder_->forEach(add);
  if (groups_ != nullptr)
    groups_->forEach(add);
}

void FutureChain::list(Vector<Event>& events) const {
  collectListed(events);
  for (std::size_t i = 1; i <= timerCount_; ++i)
    events.push(timers_[i]);
  tidy(events, staleCount_ != 0);
}

/// Starts the lists afresh, at the size that the live events need.
void FutureChain::rebuild(bool groupTies) {
  Vector<Event> events;
  list(events);
  const std::size_t timerCount = timerCount_;
  clear();
  timerCount_ = timerCount;
  if (groupTies) {
    groups_ = new TieGroups;
    treeAlone_ = false;
  }
  for (const Event& event : events) {
    const auto isThis = [&](const Event& timer) { return timer.transaction == event.transaction; };
    if (std::none_of(timers_, timers_ + timerCount + 1, isThis))
      insert(event);
  }
}

void FutureChain::clear() {
  delete std::exchange(ladder_, nullptr);
  delete std::exchange(groups_, nullptr);
  tree_.reset(1);
  treeAlone_ = true;
  timerCount_ = staleCount_ = 0;
}

} // namespace gpssc::runtime
