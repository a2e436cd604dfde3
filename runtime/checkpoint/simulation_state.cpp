#include "runtime/checkpoint/simulation_state.h"

#include "runtime/core/parameters.h"
#include "runtime/core/scheduler.h"
#include "runtime/entities/inventory.h"

#include <algorithm>

namespace gpssc::runtime {
namespace {

using Members = std::vector<Transaction*>;

Members listFrom(Transaction* first) {
  Members members;
  for (Transaction* x = first; x != nullptr; x = x->behind)
    members.push_back(x);
  return members;
}

/// Transactions and entities refer to each other by number, and to names by their place in the
/// archive's own list.
class StateTransfer {
public:
  StateTransfer(Archive& archive, Simulation& sim)
      : archive_(archive), sim_(sim), inventory_(sim.inventory), isReading_(archive.isReading()) {}

  void run(Transaction*& mover, const std::function<void()>& recallCode) {
    Randomness& randomness = inventory_.randomness;
    archive_(sim_.clock, sim_.terminationCount, sim_.transactionCount, sim_.parameterTouches,
             sim_.observedEntries, inventory_.nextSystemNumber, inventory_.jumps, randomness.guard,
             randomness.spareNormal.present, randomness.spareNormal.value, randomness.firstToTurn);
    archive_.since(2, randomness.correlationGuard, randomness.itsRelative);
    transferNames();
    inventory_.forEachRegistry([&](auto& registry) { transferRoll(registry); });
    if (isReading_)
      recallCode();

    transferTransactions();
    transferEventChains();
    transferFamilies();
    transferRetryChain(sim_.clockWatch);
    for (Block& block : sim_.blocks) {
      archive_(block.entries, block.residents, block.residentsAtReset, block.created, block.primed);
      transferRetryChain(block);
    }
    inventory_.forEachRegistry([&]<class T>(Registry<T>& registry) {
      registry.forEach([&](T& entity) {
        transfer(entity);
        if constexpr (std::is_base_of_v<Entity, T>)
          transferRetryChain(entity);
      });
    });
    for (Transaction* x : transactions_)
      transferMemberships(*x);
    transferMover(mover);
  }

private:
  void transferNames() {
    std::unordered_map<std::string, NameId> known;
    for (std::size_t i = 0; i < inventory_.names.size(); ++i)
      known.emplace(inventory_.names[i].text, static_cast<NameId>(i));
    names_.resize(archive_.passSize(inventory_.names.size()));
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const auto found = known.find(archive_.pass(isReading_ ? "" : inventory_.names[i].text));
      if (found == known.end())
        throw DamagedArchive();
      names_[i] = found->second;
      std::int64_t& systemNumber =
          inventory_.names[static_cast<std::size_t>(names_[i])].systemNumber;
      archive_(sim_.name(names_[i]), systemNumber);
      if (systemNumber != 0)
        inventory_.namesBySystemNumber[systemNumber] = names_[i];
    }
  }

  /// Which entities exist, and what they are called.
  template <class T>
  void transferRoll(Registry<T>& registry) {
    std::vector<std::pair<std::int64_t, std::int64_t>> roll;
    for (const auto& [number, member] : registry.members())
      roll.emplace_back(
          number, member.spelling != noName ? static_cast<std::int64_t>(member.spelling) : -1);
    archive_(roll);
    for (const auto& [number, name] : roll) {
      const NameId spelling = name >= 0 ? names_.at(static_cast<std::size_t>(name)) : noName;
      if constexpr (std::is_default_constructible_v<T>)
        if (isReading_ && needsDefinition(T::kind))
          registry.add(number, spelling, std::make_unique<T>());
      numbers_[&sim_.entity<T>(number, spelling)] = number;
    }
  }

  template <class T>
  void transferReference(T*& entity) {
    const std::int64_t number = archive_.pass(entity != nullptr ? numbers_.at(entity) : 0);
    entity = number != 0 ? &sim_.entity<std::remove_const_t<T>>(number) : nullptr;
  }

  void transferReference(Transaction*& x) {
    const std::int64_t number = archive_.pass(x != nullptr ? x->number : 0);
    if (!isReading_ || number == 0)
      return;
    const auto found = std::ranges::lower_bound(transactions_, number, {}, &Transaction::number);
    if (found == transactions_.end() || (*found)->number != number)
      throw DamagedArchive();
    x = *found;
  }

  template <class T>
  void transferReferences(Vector<T*>& list) {
    if (const std::size_t size = archive_.passSize(list.size()); isReading_)
      list.reset(size);
    for (T*& element : list)
      transferReference(element);
  }

  /// Gives the members of a chain, which in reading are still to be put on it.
  Members passMembers(Members members) {
    members.resize(archive_.passSize(members.size()));
    for (Transaction*& x : members)
      transferReference(x);
    return members;
  }

  void transferTransactions() {
    sim_.pool.forEach([&](Transaction& x) { transactions_.push_back(&x); });
    std::ranges::sort(transactions_, {}, &Transaction::number);
    transactions_.resize(archive_.passSize(transactions_.size()));
    for (Transaction*& x : transactions_) {
      if (isReading_) {
        x = &sim_.pool.acquire();
        x->place = Place::Blocked;
      }
      archive_(x->number, x->assemblySet, x->priority, x->markTime, x->current, x->next, x->flags,
               x->facilitiesOwned);
      if (isReading_ && sim_.features.has(Feature::Lookup))
        inventory_.transactionsByNumber.emplace(x->number, x);
      transferParameters(*x);
      transferQueueStamps(*x);
    }
  }

  void transferParameters(Transaction& x) {
    listParameters(sim_, x, parameters_);
    if (const std::size_t size = archive_.passSize(parameters_.size()); isReading_)
      parameters_.reset(size);
    for (auto& [number, slot] : parameters_) {
      archive_(number, slot.value, slot.touched);
      if (isReading_)
        slotOf(sim_, x, sim_.entity<Parameter>(number)) = slot;
    }
  }

  void transferQueueStamps(Transaction& x) {
    stamps_.clear();
    if (sim_.pool.layout().hasQueueStamp && x.queueStamp().queue != nullptr)
      stamps_.push_back(x.queueStamp());
    if (x.extras != nullptr)
      x.extras->queueStamps.forEach(
          [&](const Queue* queue, double time) { stamps_.push_back({queue, time}); });
    stamps_.resize(archive_.passSize(stamps_.size()));
    for (QueueStamp& stamp : stamps_) {
      transferReference(stamp.queue);
      archive_(stamp.time);
      if (isReading_ && &stamp == stamps_.data())
        x.queueStamp() = stamp;
      else if (isReading_)
        sim_.pool.extrasOf(x).queueStamps.add(stamp.queue, stamp.time);
    }
  }

  /// After the entities, because joining a group changes the transaction's own list.
  void transferMemberships(Transaction& x) {
    if (!archive_.pass(x.extras != nullptr))
      return;
    Extras& extras = sim_.pool.extrasOf(x);
    archive_.since(2, extras.mayReleaseInVain);
    archive_(extras.remainingTime, extras.resumesAdvance, extras.executedBlock,
             extras.executeBlock);
    transferReferences(extras.preemptions);
    Vector<TransactionGroup*> groups;
    extras.groups.forEach([&](TransactionGroup* group, bool /*isMember*/) { groups.push(group); });
    transferReferences(groups);
    extras.groups.clear();
    for (TransactionGroup* group : groups)
      extras.groups.add(group, true);
  }

  void transferEventChains() {
    for (Transaction* x : passMembers(listFrom(sim_.currentEvents.first())))
      if (isReading_)
        sim_.makeReady(*x, sim_.features);

    // Ties are listed in the order they were scheduled, and so get it back.
    Vector<Event> events;
    sim_.futureEvents.list(events);
    if (const std::size_t size = archive_.passSize(events.size()); isReading_)
      events.reset(size);
    for (auto& [time, x] : events) {
      archive_(time);
      transferReference(x);
      if (isReading_ && x->current == 0)
        sim_.futureEvents.scheduleArrival(*x, time, sim_.features);
      else if (isReading_)
        sim_.futureEvents.schedule(*x, time, sim_.features);
    }
  }

  void transferFamilies() {
    MatchChains& chains = sim_.matchChains;
    Members leaders;
    chains.forEachLeader([&](Transaction& leader) { leaders.push_back(&leader); });
    for (Transaction* leader : passMembers(std::move(leaders))) {
      if (sim_.program.blocks[leader->current - 1].type == BlockType::Assembly)
        archive_(leader->awaited);
      for (Transaction* x : passMembers(isReading_ ? Members() : listFrom(leader)))
        if (isReading_)
          chains.add(chains.find(x->current, x->assemblySet), *x, sim_.features);
    }
  }

  void transferRetryChain(Entity& entity) {
    Members members;
    for (const RetryLink* link = entity.retry.first; link != nullptr; link = link->behind)
      members.push_back(link->transaction);
    for (Transaction* x : passMembers(std::move(members))) {
      if (isReading_) {
        sim_.pool.extrasOf(*x);
        sim_.joinRetryChain(entity, *x);
      }
    }
  }

  void transferMover(Transaction*& mover) {
    transferReference(mover);
    if (mover == nullptr)
      return;
    archive_(sim_.candidates.next, sim_.candidates.last, sim_.candidates.stride);
    if (!isReading_)
      return;
    activate(sim_, *mover, sim_.features);
    if (mover->has(Flag::Offering))
      sim_.startConsulting();
  }

  void transferDelayChain(DelayChain& chain, Place place, void* entity) {
    for (Transaction* x : passMembers(listFrom(chain.sorted().first()))) {
      if (place == Place::StorageDelay)
        archive_(x->demand);
      if (isReading_) {
        chain.addBehindPeers(*x, sim_.features);
        x->moveTo(place, entity, sim_.features);
      }
    }
  }

  void transfer(Facility& facility) {
    archive_(facility.available, facility.use, facility.privileged);
    archive_.since(2, facility.sentAway, facility.sentAwayAt);
    transferReference(facility.owner);
    transferReferences(facility.interrupted);
    transferDelayChain(facility.delay, Place::FacilityDelay, &facility);
    for (Transaction* x : passMembers(listFrom(facility.pending.first()))) {
      if (isReading_) {
        facility.pending.append(*x);
        x->moveTo(Place::FacilityPending, &facility, sim_.features);
      }
    }
  }

  void transfer(Storage& storage) {
    archive_(storage.capacity, storage.available, storage.use);
    if (archive_.version() < 2)
      storage.lastReturn = sim_.clock.now();
    archive_.since(2, storage.lastReturn);
    transferDelayChain(storage.delay, Place::StorageDelay, &storage);
  }

  void transfer(Queue& queue) {
    archive_(queue.use, queue.zeroEntries);
    transferReferences(queue.tables);
  }

  void transfer(UserChain& chain) {
    archive_(chain.use, chain.indicator, chain.ordering, chain.ranksInDoubt);
    SortedChain<ByStoredRank>& members = chain.members.sorted();
    for (Transaction* x : passMembers(listFrom(members.first()))) {
      if (chain.ordering != 0)
        archive_(x->rank);
      if (isReading_) {
        members.unsorted().append(*x);
        x->moveTo(Place::UserChain, &chain, sim_.features);
      }
    }
  }

  void transfer(Table& table) {
    archive_(table);
    transferReference(table.queue);
    if (table.queue != nullptr)
      table.argument = {}; // A QTABLE may have replaced the TABLE that was recalled.
  }

  void transfer(TransactionGroup& group) {
    for (Transaction* x : passMembers({group.members().begin(), group.members().end()})) {
      if (isReading_) {
        sim_.pool.extrasOf(*x);
        group.add(*x);
      }
    }
  }

  void transfer(NumericGroup& group) {
    for (const double member :
         archive_.pass(std::vector(group.members.begin(), group.members.end())))
      group.members.insert(member);
  }

  void transfer(Savevalue& cell) { archive_(cell.value); }
  void transfer(LogicSwitch& logicSwitch) { archive_(logicSwitch.isSet); }
  void transfer(Matrix& matrix) { matrix.transfer(archive_, sim_); }
  void transfer(Stream& stream) { archive_(stream); }
  void transfer(Function& function) { function.transfer(archive_, sim_); }
  void transfer(Variable& /*variable*/) {}
  void transfer(Parameter& /*parameter*/) {}

  Archive& archive_;
  Simulation& sim_;
  Inventory& inventory_;
  bool isReading_;
  std::vector<NameId> names_;
  std::unordered_map<const void*, std::int64_t> numbers_;
  Members transactions_; ///< By number.
  Vector<NumberedParameter> parameters_;
  std::vector<QueueStamp> stamps_;
};

} // namespace

void transferSimulation(Archive& archive, Simulation& sim, Transaction*& mover,
                        const std::function<void()>& recallCode) {
  if (!archive.isReading())
    sim.settleBlockCounts();
  StateTransfer(archive, sim).run(mover, recallCode);
}

} // namespace gpssc::runtime
