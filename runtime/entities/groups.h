// Transaction groups and numeric groups.
#pragma once

#include "runtime/entities/entity.h"

#include <list>
#include <unordered_map>
#include <unordered_set>

namespace gpssc::runtime {

struct TransactionGroup : Entity {
  static constexpr EntityKind kind = EntityKind::TransactionGroup;

  /// In the order of joining.
  const std::list<Transaction*>& members() const { return members_; }
  bool contains(const Transaction& x) const { return places_.contains(&x); }

  /// `x` must have extras, and not be a member.
  void add(Transaction& x) {
    places_.emplace(&x, members_.insert(members_.end(), &x));
    x.extras->groups.push(this);
  }

  void remove(Transaction& x) {
    members_.erase(places_.extract(&x).mapped());
    x.extras->groups.eraseValue(this);
  }

  void clear() {
    members_.clear();
    places_.clear();
  }

private:
  std::list<Transaction*> members_;
  std::unordered_map<const Transaction*, std::list<Transaction*>::iterator> places_;
};

struct NumericGroup : Entity {
  static constexpr EntityKind kind = EntityKind::NumericGroup;
  std::unordered_set<double> members;
};

} // namespace gpssc::runtime
