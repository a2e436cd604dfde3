#pragma once

#include "runtime/base/transaction.h"

namespace gpssc::runtime {

constexpr double never = __builtin_inf();

/// An entry of the future events chain. Times are never negative.
struct Event {
  double time = never;
  Transaction* transaction = nullptr;

  /// A transaction that is taken off the chain early leaves its entry behind.
  bool isStale() const {
    return transaction->place != Place::FutureEvents || transaction->departure != time;
  }
};

} // namespace gpssc::runtime
