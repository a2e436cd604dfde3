#include "runtime/blocks/user_chains.h"

#include "runtime/blocks/relation.h"
#include "runtime/entities/registries.h"

namespace gpssc::runtime::blocks {

bool confirmRanks(Simulation& sim, UserChain& chain, Deferred<double> rank) {
  for (Transaction* member = chain.members.sorted().first(); member != nullptr;
       member = member->behind)
    if (sim.evaluateFor(*member, rank) != member->rank)
      return false;
  chain.ranksInDoubt = false;
  return true;
}

void insertByScan(Simulation& sim, UserChain& chain, Transaction& x, Deferred<double> rank) {
  Chain& members = chain.unsorted();
  Transaction* ahead = nullptr;
  for (Transaction* member = members.first();
       member != nullptr && !(x.rank < sim.evaluateFor(*member, rank)); member = member->behind)
    ahead = member;
  members.insertBehind(ahead, x);
}

Step unlinkMatching(Entry e, UserChain& chain, Exit destination, std::int64_t limit,
                    Keyword relation, Deferred<double> attribute, double reference,
                    Exit noneRemoved) {
  beginUnlink(chain, limit);
  // All are chosen before any is removed, because a test may read the chain's own SNAs.
  Vector<Transaction*>& chosen = e.sim.chosen;
  chosen.clear();
  for (Transaction* member = chain.members.sorted().first();
       member != nullptr && std::ssize(chosen) < limit; member = member->behind)
    if (holds(relation, e.sim.evaluateFor(*member, attribute), reference))
      chosen.push(member);
  for (Transaction* member : chosen)
    unlinkMember(e, chain, *member, destination);
  return endUnlink(e, chain, !chosen.empty(), noneRemoved);
}

Step unlinkPeers(Entry e, UserChain& chain, Exit destination, std::int64_t limit, Keyword relation,
                 Deferred<double> attribute, Exit noneRemoved) {
  const double own = chain.members.empty() || limit == 0 ? 0 : attribute(e.sim);
  return unlinkMatching(e, chain, destination, limit, relation, attribute, own, noneRemoved);
}

Step unlinkIf(Entry e, UserChain& chain, Exit destination, std::int64_t limit,
              Deferred<double> condition, Exit noneRemoved) {
  return unlinkMatching(e, chain, destination, limit, Keyword::NE, condition, 0, noneRemoved);
}

} // namespace gpssc::runtime::blocks
