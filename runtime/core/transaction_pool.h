// Transaction records, recycled so that a model in its steady state allocates nothing. A record
// keeps its address for the whole simulation.
#pragma once

#include "runtime/core/observer.h"
#include "runtime/core/slabs.h"
#include "runtime/core/transaction.h"
#include "support/features.h"

namespace gpssc::runtime {

class TransactionPool {
public:
  /// It interjects whenever it grows.
  TransactionPool(Layout layout, Observer& observer) : layout_(layout), observer_(observer) {}
  ~TransactionPool();

  const Layout& layout() const { return layout_; }

  /// A record with no parameters, queue stamp or extras.
  GPSSC_INLINE Transaction& acquire() {
    if (free_ == nullptr) [[unlikely]]
      grow();
    Transaction& x = *free_;
    free_ = x.behind;
    return x;
  }

  /// `x` must own no facility.
  GPSSC_INLINE void release(Transaction& x, Features features) {
    if (x.extras != nullptr) [[unlikely]]
      releaseExtras(x);
    if (features.has(Feature::QueueStamps))
      x.queueStamp().queue = nullptr;
    if (features.has(Feature::Parameters)) {
      ParameterSlot* slots = &x.tail<ParameterSlot>(layout_.slotOffset(0));
      for (std::uint32_t i = 0; i < layout_.parameterSlots; ++i) {
        slots[i].touched = 0;
        if (features.has(Feature::Strings))
          slots[i].value = Value();
      }
    }
    x.place = Place::Terminated;
    x.behind = free_;
    free_ = &x;
  }

  /// Attaches them if `x` has none.
  Extras& extrasOf(Transaction& x) { return x.extras != nullptr ? *x.extras : attachExtras(x); }

  /// Visits each transaction that exists, in no useful order.
  template <class Visit>
  void forEach(Visit visit) const {
    forEachRecord([&](Transaction& x) {
      if (x.place != Place::Terminated)
        visit(x);
    });
  }

private:
  template <class Visit>
  void forEachRecord(Visit visit) const {
    for (const Slabs::Slab& slab : slabs_)
      for (std::size_t i = 0; i < slab.bytes / layout_.recordSize(); ++i)
        visit(*reinterpret_cast<Transaction*>(slab.memory + i * layout_.recordSize()));
  }

  void grow();
  Extras& attachExtras(Transaction& x);
  void releaseExtras(Transaction& x);

  Transaction* free_ = nullptr;
  Layout layout_;
  Observer& observer_;
  Slabs slabs_;
  Vector<Extras*> freeExtras_;
};

} // namespace gpssc::runtime
