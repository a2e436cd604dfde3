// A doubly linked list of transactions, through the links in their records.
#pragma once

#include "runtime/core/transaction.h"

namespace gpssc::runtime {

class Chain {
public:
  bool empty() const { return first_ == nullptr; }
  Transaction* first() const { return first_; }
  Transaction* last() const { return last_; }

  /// It takes time in proportion to the length. Only reports need it.
  std::int64_t count() const {
    std::int64_t members = 0;
    for (const Transaction* x = first_; x != nullptr; x = x->behind)
      ++members;
    return members;
  }

  /// At the front if `ahead` is null.
  GPSSC_INLINE void insertBehind(Transaction* ahead, Transaction& x) {
    Transaction*& link = ahead != nullptr ? ahead->behind : first_;
    Transaction* behind = link;
    x.ahead = ahead;
    x.behind = behind;
    (behind != nullptr ? behind->ahead : last_) = &x;
    link = &x;
  }

  GPSSC_INLINE void append(Transaction& x) {
    x.ahead = last_;
    x.behind = nullptr;
    (last_ != nullptr ? last_->behind : first_) = &x;
    last_ = &x;
  }

  GPSSC_INLINE void remove(Transaction& x) {
    (x.ahead != nullptr ? x.ahead->behind : first_) = x.behind;
    (x.behind != nullptr ? x.behind->ahead : last_) = x.ahead;
  }

  GPSSC_INLINE Transaction& popFirst() {
    Transaction& x = *first_;
    first_ = x.behind;
    (first_ != nullptr ? first_->ahead : last_) = nullptr;
    return x;
  }

  void clear() { first_ = last_ = nullptr; }

private:
  Transaction* first_ = nullptr;
  Transaction* last_ = nullptr;
};

} // namespace gpssc::runtime
