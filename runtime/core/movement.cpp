// The less common ways in which a transaction waits, is woken, is moved by another, or ends.
#include "runtime/core/simulation.h"
#include "runtime/entities/inventory.h"

namespace gpssc::runtime {
namespace {

template <class T>
T& homeOf(const Transaction& x) {
  return *static_cast<T*>(x.home);
}

void leaveDelayChain(Storage& storage, Transaction& x) {
  if (!storage.firstFit.empty())
    storage.firstFit.erase(x.extras->firstFitNode);
  storage.delay.remove(x);
}

} // namespace

void Simulation::enrol(Transaction& x) {
  inventory.transactionsByNumber.emplace(x.number, &x);
}

Transaction* Simulation::findTransaction(std::int64_t number) const {
  const auto found = inventory.transactionsByNumber.find(number);
  return found != inventory.transactionsByNumber.end() ? found->second : nullptr;
}

void Simulation::sever(Transaction& x) {
  if (x.facilitiesOwned != 0)
    inventory.all<Facility>().forEach([&](const Facility& facility) {
      if (facility.owner == &x)
        fail("a transaction cannot be destroyed while it owns {}", about(facility));
    });
  if (features.has(Feature::Lookup))
    inventory.transactionsByNumber.erase(x.number);
  if (x.extras == nullptr)
    return;
  for (Facility* facility : x.extras->preemptions) {
    facility->interrupted.eraseValue(&x);
    wake(*facility);
  }
  x.extras->groups.forEach([&](TransactionGroup* group, bool /*isMember*/) {
    group->remove(x);
    wake(*group);
  });
}

void Simulation::observeEntry(Transaction& x, BlockNumber previous) {
  ++observedEntries;
  if (x.extras != nullptr && previous != x.extras->executeBlock)
    x.extras->executedBlock = 0;
  if (x.has(Flag::Traced) || program.tracesAll)
    observer.traced(x);
}

void Simulation::countJump(BlockNumber from, BlockNumber to) {
  if (from + 1 != to)
    ++inventory.jumps[{from, to}];
}

void Simulation::suspend(Transaction& x, BlockNumber block) {
  x.next = block;
  if (x.has(Flag::Offering)) {
    x.clear(Flag::Offering);
    x.next = x.current;
    stopConsulting();
  }
  x.place = Place::CurrentEvents;
  currentEvents.addBeforePeers(x);
}

void Simulation::recover() {
  if (isMoving && active != nullptr && active->place == Place::Active) {
    Transaction& x = *active;
    // A block that failed after it had admitted the transaction is tried anew.
    if (x.next != 0) {
      suspend(x, x.next);
    } else if (program.blocks[x.current - 1].type == BlockType::Generate) {
      blocks[x.current].primed = false;
      suspend(x, x.current + 1);
    } else {
      --blocks[x.current].entries;
      suspend(x, x.current);
    }
  }
  isMoving = consulting_ = false;
  site = procedureSite = 0;
  nesting_ = 0;
}

void Simulation::displace(Transaction& x, BlockNumber destination) {
  retryLinks_.leaveAll(x);
  x.next = destination;
  x.clear(Flag::Held | Flag::Choosing);
  if (x.extras != nullptr) {
    x.extras->resumesAdvance = false;
    x.extras->executedBlock = 0;
  }
  switch (x.place) {
  case Place::Terminated:
  case Place::Active:
  case Place::CurrentEvents:
    return;
  case Place::FutureEvents:
    futureEvents.cancel(x);
    break;
  case Place::FacilityDelay:
    homeOf<Facility>(x).delay.remove(x);
    break;
  case Place::FacilityPending:
    homeOf<Facility>(x).pending.remove(x);
    break;
  case Place::StorageDelay:
    leaveDelayChain(homeOf<Storage>(x), x);
    break;
  case Place::UserChain:
    homeOf<UserChain>(x).remove(clock, x);
    wake(homeOf<UserChain>(x));
    break;
  case Place::MatchChain:
    matchChains.remove(x);
    break;
  case Place::Blocked:
    break;
  }
  makeReady(x, features);
}

void Simulation::reprioritise(Transaction& x, std::int32_t priority) {
  if (x.priority == priority)
    return;
  const auto requeue = [&](auto& chain) {
    chain.remove(x);
    x.priority = priority;
    chain.addBehindPeers(x, features);
  };
  if (x.place == Place::CurrentEvents) {
    requeue(currentEvents);
  } else if (x.place == Place::FacilityDelay) {
    requeue(homeOf<Facility>(x).delay);
  } else if (x.place == Place::StorageDelay) {
    auto& storage = homeOf<Storage>(x);
    const bool isIndexed = !storage.firstFit.empty();
    if (isIndexed)
      storage.firstFit.erase(x.extras->firstFitNode);
    requeue(storage.delay);
    if (isIndexed)
      x.extras->firstFitNode = storage.firstFit.insert(x);
  } else {
    if (x.place == Place::UserChain)
      homeOf<UserChain>(x).ranksInDoubt = true;
    x.priority = priority;
  }
}

void Simulation::noteConsulted(Entity& entity) {
  if (consulted_.empty() || consulted_.back() != &entity)
    consulted_.push(&entity);
}

void Simulation::waitForConsulted(Transaction& x) {
  countWork(std::ssize(consulted_));
  consulting_ = false;
  if (consulted_.empty())
    fail("the transaction is blocked by a test that can never be retried: it reads no entity");
  pool.extrasOf(x);
  for (Entity* entity : consulted_)
    retryLinks_.join(entity->retry, x);
  x.place = Place::Blocked;
  x.set(Flag::Delayed);
}

void Simulation::stopWaiting(Transaction& x) {
  if (x.has(Flag::Offering))
    consulting_ = false;
  x.clear(Flag::Offering | Flag::Choosing);
  retryLinks_.leaveAll(x);
}

void Simulation::wakeAll(RetryChain& chain) {
  for (const RetryLink* link = chain.first; link != nullptr; link = link->behind) {
    Transaction& x = *link->transaction;
    --workUntilInterjection_; // The next to count any will interject.
    if (x.place == Place::CurrentEvents)
      currentEvents.remove(x); // It was woken already, and goes to the back again.
    else if (x.place != Place::Blocked)
      continue;
    makeReady(x, features);
  }
}

} // namespace gpssc::runtime
