#include "runtime/core/transaction_pool.h"

#include <algorithm>
#include <cstdlib>

#include <sys/mman.h>

namespace gpssc::runtime {
namespace {

constexpr std::size_t smallestSlab = std::size_t{16} << 10;
constexpr std::size_t hugePage = std::size_t{2} << 20;

} // namespace

TransactionPool::~TransactionPool() {
  forEachRecord([&](Transaction& x) {
    delete x.extras;
    for (std::uint32_t i = 0; i < layout_.parameterSlots; ++i)
      x.tail<ParameterSlot>(layout_.slotOffset(i)).~ParameterSlot();
  });
  for (const Slab& slab : slabs_)
    std::free(slab.memory);
  for (Extras* extras : freeExtras_)
    delete extras;
}

void TransactionPool::grow() {
  const std::size_t bytes = smallestSlab << std::min<std::size_t>(slabs_.size(), 10);
  slabs_.reserve(slabs_.size() + 1);
  auto* memory = static_cast<char*>(std::aligned_alloc(bytes < hugePage ? 64 : hugePage, bytes));
  if (memory == nullptr)
    throw std::bad_alloc();
  // A large population is visited in random order, and would miss the TLB at every event.
  if (bytes >= hugePage)
    madvise(memory, bytes, MADV_HUGEPAGE);

  const std::size_t records = bytes / layout_.recordSize();
  for (std::size_t i = records; i-- > 0;) {
    Transaction& x = *new (memory + i * layout_.recordSize()) Transaction;
    if (layout_.hasQueueStamp)
      new (&x.queueStamp()) QueueStamp;
    for (std::uint32_t slot = 0; slot < layout_.parameterSlots; ++slot)
      new (&x.tail<ParameterSlot>(layout_.slotOffset(slot))) ParameterSlot;
    x.behind = free_;
    free_ = &x;
  }
  slabs_.push({memory, records});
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
  extras.resumesAdvance = false;
  extras.executedBlock = 0;
  freeExtras_.push(&extras);
  x.extras = nullptr;
}

} // namespace gpssc::runtime
