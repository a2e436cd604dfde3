#include "runtime/scheduler/retries.h"

namespace gpssc::runtime {

void Retries::noteConsulted(Entity& entity) {
  if (consulted_.empty() || consulted_.back() != &entity)
    consulted_.push(&entity);
}

void Retries::waitForConsulted(Transaction& x) {
  pacer_.countWork(static_cast<std::int64_t>(consulted_.size()));
  isConsulting = false;
  if (consulted_.empty())
    fail("the transaction is blocked by a test that can never be retried: it reads no entity");
  for (Entity* entity : consulted_)
    links.join(entity->retry, x);
  x.place = Place::Blocked;
  x.set(Flag::Delayed);
}

void Retries::stopWaiting(Transaction& x) {
  if (x.has(Flag::Offering))
    isConsulting = false;
  x.clear(Flag::Offering | Flag::Choosing);
  links.leaveAll(x);
}

void Retries::wakeAll(RetryChain& chain) {
  for (const RetryLink* link = chain.first; link != nullptr; link = link->behind) {
    Transaction& x = *link->transaction;
    pacer_.noteWork();
    if (x.place == Place::CurrentEvents)
      currentEvents_.remove(x); // It was woken already, and goes to the back again.
    else if (x.place != Place::Blocked)
      continue;
    x.moveTo(Place::CurrentEvents, features_);
    currentEvents_.addBehindPeers(x, features_);
  }
}

} // namespace gpssc::runtime
