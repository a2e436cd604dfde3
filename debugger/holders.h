// Who holds each storage's units. GPSS does not keep that, and any transaction may return them: if
// it has none of its own, they are taken to be those of the oldest.
#pragma once

#include "runtime/entities/resources.h"

#include <algorithm>
#include <map>

namespace gpssc::debugger {

class Holders {
public:
  /// By transaction.
  using Units = std::map<std::int64_t, std::int64_t>;

  /// The storage's content has just changed by `units`.
  void note(std::int64_t transaction, const runtime::Storage& storage, std::int64_t units) {
    Units& held = held_[&storage];
    if (storage.use.content == units)
      held.clear(); // A CLEAR may have emptied it.
    if (units > 0)
      held[transaction] += units;
    while (units < 0 && !held.empty()) {
      const auto holder = held.contains(transaction) ? held.find(transaction) : held.begin();
      const std::int64_t returned = std::min(holder->second, -units);
      units += returned;
      holder->second -= returned;
      if (holder->second == 0)
        held.erase(holder);
    }
  }

  const Units& of(const runtime::Storage& storage) const {
    static const Units none;
    return storage.use.content > 0 && held_.contains(&storage) ? held_.at(&storage) : none;
  }

private:
  std::map<const runtime::Storage*, Units> held_;
};

} // namespace gpssc::debugger
