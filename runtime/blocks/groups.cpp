#include "runtime/blocks/groups.h"

#include "runtime/blocks/relation.h"
#include "runtime/entities/registries.h"
#include "runtime/scheduler/parameters.h"

namespace gpssc::runtime::blocks {
namespace {

const Vector<Transaction*>& choose(Simulation& sim, const TransactionGroup& group,
                                   std::int64_t limit, Keyword relation,
                                   const Deferred<double>& attribute, double reference) {
  if (limit < 0)
    fail("the number of members cannot be {}", limit);
  if (attribute && isExtreme(relation)) {
    for (Transaction* member : group.members()) {
      const double value = sim.evaluateFor(*member, attribute);
      if (member == group.members().front() || holds(relation, value, reference))
        reference = value;
    }
    relation = Keyword::E;
  }
  Vector<Transaction*>& chosen = sim.chosen;
  chosen.clear();
  for (Transaction* member : group.members()) {
    sim.pacer.countWork(1);
    if (std::ssize(chosen) == limit)
      break;
    if (!attribute || holds(relation, sim.evaluateFor(*member, attribute), reference))
      chosen.push(member);
  }
  return chosen;
}

bool fallsShort(const Vector<Transaction*>& chosen, std::int64_t limit) {
  return chosen.empty() || (limit != unlimited && std::ssize(chosen) < limit);
}

} // namespace

Step join(Entry e, TransactionGroup& group) {
  if (!group.contains(e.x)) {
    e.sim.transactions.extrasOf(e.x);
    group.add(e.x);
    e.changed(group);
  }
  return e.next();
}

Step joinNumber(Entry e, NumericGroup& group, double number) {
  group.members.insert(number);
  e.changed(group);
  return e.next();
}

Step examine(Entry e, TransactionGroup& group, Exit notMember) {
  return group.contains(e.x) ? e.next() : e.take(notMember);
}

Step examineNumber(Entry e, NumericGroup& group, double number, Exit notMember) {
  return group.members.contains(number) ? e.next() : e.take(notMember);
}

Step removeSelf(Entry e, TransactionGroup& group, Exit notMember) {
  if (!group.contains(e.x))
    return e.take(notMember);
  group.remove(e.x);
  e.changed(group);
  return e.next();
}

Step removeNumber(Entry e, NumericGroup& group, double number, Exit notMember) {
  if (group.members.erase(number) == 0)
    return e.take(notMember);
  e.changed(group);
  return e.next();
}

Step removeMembers(Entry e, TransactionGroup& group, std::int64_t limit, Keyword relation,
                   Deferred<double> attribute, double reference, Exit fellShort) {
  const auto& chosen = choose(e.sim, group, limit, relation, attribute, reference);
  for (Transaction* member : chosen)
    group.remove(*member);
  if (!chosen.empty())
    e.changed(group);
  return fallsShort(chosen, limit) ? e.take(fellShort) : e.next();
}

Step removeFirst(Entry e, TransactionGroup& group, std::int64_t limit, Exit fellShort) {
  return removeMembers(e, group, limit, Keyword::None, {}, 0, fellShort);
}

Step alter(Entry e, TransactionGroup& group, std::int64_t limit, Deferred<std::int64_t> parameter,
           Deferred<Value> replacement, Keyword relation, Deferred<double> attribute,
           double reference, Exit fellShort) {
  const auto& chosen = choose(e.sim, group, limit, relation, attribute, reference);
  for (Transaction* member : chosen) {
    const Value value = replacement(e.sim);
    if (parameter)
      setParameterOfAny(e.sim, *member, parameter(e.sim), value);
    else
      movement::reprioritise(e.sim, *member, toPriority(toInteger(value.number())));
  }
  return fallsShort(chosen, limit) ? e.take(fellShort) : e.next();
}

Step scan(Entry e, TransactionGroup& group, Keyword relation, Deferred<double> attribute,
          double reference, Deferred<Value> wanted, Deferred<std::int64_t> parameter,
          Exit noneFound) {
  const auto& chosen = choose(e.sim, group, 1, relation, attribute, reference);
  if (chosen.empty())
    return e.take(noneFound);
  const Value value = e.sim.evaluateFor(*chosen[0], wanted);
  setParameterOfAny(e.sim, e.x, parameter(e.sim), value);
  return e.next();
}

} // namespace gpssc::runtime::blocks
