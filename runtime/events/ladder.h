// The event list for many thousands of events, where a tree would miss the cache at every level.
//
// Events are appended, unsorted, to buckets of equal width. A bucket is sorted when its turn
// comes, which also lets its transactions be prefetched. Latecomers to that bucket go to a heap,
// and events past the last bucket wait for the next plan. A plan takes its width from the rate at
// which events have been leaving, so it suits delays of any distribution.
#pragma once

#include "runtime/events/event.h"

#include <array>
#include <deque>
#include <vector>

namespace gpssc::runtime {

class Ladder {
public:
  std::size_t size() const { return size_; }

  void push(Event event) {
    ++size_;
    const auto index = static_cast<std::ptrdiff_t>(position(event.time));
    if (index <= current_) [[unlikely]]
      pushLatecomer(event);
    else
      append(buckets_[index], event);
  }

  /// One of the earliest events. There must be one.
  const Event& top() {
    if (latecomers_.empty() && next_ != end_) [[likely]]
      return *next_;
    return findTop();
  }

  /// Removes the event that top() has just returned.
  void pop() {
    --size_;
    ++pops_;
    if (topIsLatecomer()) [[unlikely]] {
      popLatecomer();
    } else {
      __builtin_prefetch(next_[prefetchDistance].transaction, 1);
      ++next_;
    }
  }

  template <class Visit>
  void forEach(Visit visit) const {
    for (const Event* event = next_; event != end_; ++event)
      visit(*event);
    for (const Event& event : latecomers_)
      visit(event);
    for (const Bucket& bucket : buckets_)
      forEachRun(bucket, [&](const Event* first, const Event* last) {
        for (; first != last; ++first)
          visit(*first);
      });
  }

private:
  static constexpr std::size_t prefetchDistance = 16;

  struct Chunk {
    std::array<Event, 63> events;
    Chunk* older;
  };

  /// Only the newest chunk has room.
  struct Bucket {
    Event* free = nullptr;
    Event* limit = nullptr;
    Chunk* newest = nullptr;
  };

  template <class Visit>
  static void forEachRun(const Bucket& bucket, Visit visit) {
    for (Chunk* chunk = bucket.newest; chunk != nullptr;) {
      Chunk* older = chunk->older;
      __builtin_prefetch(older);
      visit(chunk->events.data(), chunk == bucket.newest ? bucket.free : chunk->events.end());
      chunk = older;
    }
  }

  /// In buckets, from -1 to the index of the last, which takes all that is later.
  double position(double time) const {
    const double exact = (time - start_) * bucketsPerUnit_;
    return exact < lastBucket_ ? (exact > -1 ? exact : -1) : lastBucket_;
  }

  void append(Bucket& bucket, Event event) {
    if (bucket.free == bucket.limit) [[unlikely]]
      addChunk(bucket);
    *bucket.free++ = event;
  }

  bool topIsLatecomer() const {
    return !latecomers_.empty() && (next_ == end_ || latecomers_.front().time < next_->time);
  }

  const Event& findTop();
  void pushLatecomer(Event event);
  void popLatecomer();
  void addChunk(Bucket& bucket);
  template <class Consume>
  void drain(Bucket& bucket, Consume consume);
  void openNextBucket();
  void sortBucket();
  void plan();

  std::size_t size_ = 0;
  std::vector<Bucket> buckets_{1};
  double start_ = 0;
  double bucketsPerUnit_ = 0;
  double lastBucket_ = 0;
  std::ptrdiff_t current_ = -1;

  std::vector<Event> sorted_;
  const Event* next_ = nullptr;
  const Event* end_ = nullptr;
  std::vector<Event> latecomers_;

  std::size_t pops_ = 0; ///< Since the plan was made.
  std::size_t latecomerPops_ = 0;

  std::deque<Chunk> chunks_;
  Chunk* freeChunks_ = nullptr;
  std::vector<Event> unsorted_;
  std::vector<std::uint32_t> binStarts_;
};

} // namespace gpssc::runtime
