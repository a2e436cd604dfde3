#include "runtime/base/population.h"

namespace gpssc::runtime {

Population::~Population() {
  forEachRecord([&](Transaction& x) {
    for (std::uint32_t i = 0; i < layout_.parameterSlots; ++i)
      x.tail<ParameterSlot>(layout_.slotOffset(i)).~ParameterSlot();
  });
}

void Population::enrol(Transaction& x) {
  byNumber_.add(x.number, &x);
}

Transaction* Population::find(std::int64_t number) {
  Transaction** found = number > 0 ? byNumber_.find(number) : nullptr;
  return found != nullptr ? *found : nullptr;
}

void Population::addStamp(Transaction& x, QueueStamp stamp) {
  QueueStamp* place = nullptr;
  for (std::uint32_t i = layout_.queueStamps; i-- > 0;)
    if (QueueStamp& own = x.queueStamp(i);
        own.queue == stamp.queue ||
        (own.queue == nullptr && (place == nullptr || place->queue == nullptr)))
      place = &own;
  if (double* earlier = x.extras != nullptr ? x.extras->queueStamps.find(stamp.queue) : nullptr)
    *earlier = stamp.time;
  else if (place != nullptr)
    *place = stamp;
  else
    extrasOf(x).queueStamps.add(stamp.queue, stamp.time);
}

void Population::grow() {
  pacer_.interject();
  const auto [memory, bytes] = slabs_.add();
  for (std::size_t i = bytes / layout_.recordSize(); i-- > 0;) {
    Transaction& x = *new (memory + i * layout_.recordSize()) Transaction;
    for (std::uint32_t stamp = 0; stamp < layout_.queueStamps; ++stamp)
      new (&x.queueStamp(stamp)) QueueStamp;
    for (std::uint32_t slot = 0; slot < layout_.parameterSlots; ++slot)
      new (&x.tail<ParameterSlot>(layout_.slotOffset(slot))) ParameterSlot;
    x.behind = free_;
    free_ = &x;
  }
}

Extras& Population::attachExtras(Transaction& x) {
  if (freeExtras_.empty()) {
    extras_.push(Owned<Extras>::make());
    x.extras = extras_.back().get();
  } else {
    x.extras = freeExtras_.back();
    freeExtras_.truncate(freeExtras_.size() - 1);
  }
  return *x.extras;
}

void Population::releaseExtras(Transaction& x) {
  Extras& extras = *x.extras;
  extras.parameters.clear();
  extras.queueStamps.clear();
  extras.preemptions.clear();
  extras.groups.clear();
  extras.remainingTime = 0;
  extras.resumesAdvance = extras.mayReleaseInVain = false;
  extras.executedBlock = 0;
  freeExtras_.push(&extras);
  x.extras = nullptr;
}

} // namespace gpssc::runtime
