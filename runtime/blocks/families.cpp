#include "runtime/blocks/families.h"

#include "runtime/entities/inventory.h"

namespace gpssc::runtime::blocks {
namespace {

void letGo(Simulation& sim, Transaction& member) {
  sim.inventory.matchChains.remove(member);
  sim.resume(member);
}

/// For the first of a family to reach an ASSEMBLE or a GATHER.
Step awaitRelatives(Entry e, std::int64_t count) {
  if (count <= 0)
    fail("the number of transactions to wait for must be positive, but it is %ld", count);
  if (count == 1)
    return e.next();
  e.sim.inventory.matchChains.open(e.block, e.x).awaited = count - 1;
  return e.restUntil(e.next());
}

} // namespace

Step splitNumbered(Entry e, std::int64_t copies, Exit destination, const Parameter& serial) {
  Value& own = parameterOrZero(e.sim, e.x, serial);
  own = typedResult(own.number() + 1, own, own);
  const Value base = own;
  for (std::int64_t i = 1; i <= copies; ++i) {
    Transaction& copy = makeCopy(e);
    setParameter(e.sim, copy, serial,
                 typedResult(base.number() + static_cast<double>(i), base, base));
    launchCopy(e, copy, destination);
  }
  return e.next();
}

Step adopt(Entry e, std::int64_t assemblySet) {
  if (assemblySet <= 0)
    fail("an assembly set's number must be positive, but it is %ld", assemblySet);
  e.x.assemblySet = assemblySet;
  return e.next();
}

Step assemble(Entry e, Deferred<std::int64_t> count) {
  Family* family = e.sim.inventory.matchChains.find(e.block, e.x.assemblySet);
  if (family == nullptr)
    return awaitRelatives(e, count(e.sim));
  e.sim.destroy(e.x, e.features);
  if (--family->awaited == 0)
    letGo(e.sim, *family->members.first());
  return stopped;
}

Step gather(Entry e, Deferred<std::int64_t> count) {
  Family* family = e.sim.inventory.matchChains.find(e.block, e.x.assemblySet);
  if (family == nullptr)
    return awaitRelatives(e, count(e.sim));
  MatchChains::add(*family, e.x);
  if (--family->awaited == 0)
    while (!family->members.empty())
      letGo(e.sim, *family->members.first());
  return e.restUntil(e.next());
}

Step match(Entry e, BlockNumber conjugate) {
  if (e.sim.program.blocks[conjugate - 1].type != BlockType::Match)
    fail("block %u is not a MATCH block", conjugate);
  MatchChains& chains = e.sim.inventory.matchChains;
  if (Family* partners = chains.find(conjugate, e.x.assemblySet)) {
    letGo(e.sim, *partners->members.first());
    if (!e.x.isPreempted())
      return e.next();
    e.sim.resume(e.x);
  } else if (Family* family = chains.find(e.block, e.x.assemblySet)) {
    MatchChains::add(*family, e.x);
  } else {
    chains.open(e.block, e.x);
  }
  return e.restUntil(e.next());
}

bool holdsRelative(const Simulation& sim, BlockNumber block, const Transaction& x) {
  const BlockType type = sim.program.blocks[block - 1].type;
  if (type == BlockType::Match || type == BlockType::Assembly)
    return sim.inventory.matchChains.find(block, x.assemblySet) != nullptr;
  bool found = false;
  if (sim.blocks[block].residents != 0)
    sim.pool.forEach([&](const Transaction& other) {
      found |= other.current == block && other.assemblySet == x.assemblySet && &other != &x;
    });
  return found;
}

} // namespace gpssc::runtime::blocks
