#include "runtime/core/transaction_pool.h"

namespace gpssc::runtime {

TransactionPool::~TransactionPool() {
  forEachRecord([&](Transaction& x) {
    delete x.extras;
    for (std::uint32_t i = 0; i < layout_.parameterSlots; ++i)
      x.tail<ParameterSlot>(layout_.slotOffset(i)).~ParameterSlot();
  });
  for (Extras* extras : freeExtras_)
    delete extras;
}

void TransactionPool::grow() {
  observer_.interject(0);
  const auto [memory, bytes] = slabs_.add();
  for (std::size_t i = bytes / layout_.recordSize(); i-- > 0;) {
    Transaction& x = *new (memory + i * layout_.recordSize()) Transaction;
    if (layout_.hasQueueStamp)
      new (&x.queueStamp()) QueueStamp;
    for (std::uint32_t slot = 0; slot < layout_.parameterSlots; ++slot)
      new (&x.tail<ParameterSlot>(layout_.slotOffset(slot))) ParameterSlot;
    x.behind = free_;
    free_ = &x;
  }
}

Extras& TransactionPool::attachExtras(Transaction& x) {
  if (freeExtras_.empty()) {
    x.extras = new Extras;
  } else {
    x.extras = freeExtras_.back();
    freeExtras_.truncate(freeExtras_.size() - 1);
  }
  return *x.extras;
}

void TransactionPool::releaseExtras(Transaction& x) {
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
