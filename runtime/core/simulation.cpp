// A simulation's life: its creation, its measurement periods, and CLEAR.
#include "runtime/core/simulation.h"

#include "runtime/core/error_stop.h"
#include "runtime/entities/inventory.h"

namespace gpssc::runtime {

double Engine::plot(Simulation& /*sim*/, std::uint32_t index) {
  fail("this executable has no plot {}", index);
}

Value Engine::call(Simulation& /*sim*/, std::uint32_t procedure, Span<Value> /*arguments*/) {
  fail("this executable cannot call procedure {} from a command", procedure);
}

void Engine::interpret(Simulation& /*sim*/, const Value& /*text*/) {
  fail("this executable cannot translate commands");
}

Simulation::Simulation(const Program& translated, Engine& runner, const RandomSetup& random,
                       Observer& watcher, Session& owner)
    : pool({translated.features.has(Feature::QueueStamps), translated.parameterSlots}, watcher),
      features(translated.features), program(translated), engine(runner), observer(watcher),
      session(owner), inventory(*new Inventory) {
  inventory.randomness.setup = random;
  forgetWhatNamesMeant();
  blocks.reserve(program.blocks.size() + 2); // The debugger adds one for a moment.
  blocks.reset(program.blocks.size() + 1);
  for (const NameInfo& info : program.names) {
    const NameId id = addName(info.text);
    if (info.location != 0)
      name(id) = whole(info.location);
  }
  for (const ProcedureInfo& procedure : program.procedures)
    numbered(procedure.name);
}

Simulation::~Simulation() {
  delete &inventory;
}

void Simulation::failTooDeep() {
  fail("variables, functions and procedures are nested more than {} deep, which is the limit",
       deepestNesting);
}

void Simulation::refusePeek(const char* effect) {
  throw CannotPeek(std::string("it ") + effect);
}

void Simulation::interject() {
  turnsUntilInterjection_ = turnsBetweenInterjections;
  observer.interject(turnsBetweenInterjections);
}

void Simulation::interjectInWork() {
  workUntilInterjection_ = 1 << 14;
  observer.interject(0);
}

SiteId Simulation::siteAtFault() const {
  if (!isMoving || active == nullptr)
    return site;
  return active->next != 0 && active->next < blocks.size() ? active->next : active->current;
}

void Simulation::reset() {
  clock.startPeriod();
  inventory.jumps.clear();
  for (Block& block : blocks)
    block.entries = block.residentsAtReset = block.residents;
  inventory.forEachOccupied([&](auto& entity) { entity.use.reset(clock); });
  inventory.all<Queue>().forEach([](Queue& queue) { queue.zeroEntries = 0; });
  inventory.all<Table>().forEach([](Table& table) { table.reset(); });
}

void Simulation::clear(bool valuesToo) {
  pool.forEach([&](Transaction& x) {
    retryLinks_.leaveAll(x);
    x.facilitiesOwned = 0;
    pool.release(x, features);
  });
  currentEvents.clear();
  futureEvents.clear();
  matchChains.clear();
  inventory.transactionsByNumber.clear();
  active = nullptr;
  transactionCount = 0;
  clock = Clock();
  blocks.reset(blocks.size());

  inventory.forEachOccupied([](auto& entity) { entity.use = Occupancy(); });
  inventory.all<Facility>().forEach([](Facility& facility) {
    std::destroy_at(&facility);
    std::construct_at(&facility);
  });
  inventory.all<Storage>().forEach([](Storage& storage) {
    storage.available = true;
    storage.lastReturn = 0;
    storage.delay.clear();
    storage.firstFit.clear();
  });
  inventory.all<UserChain>().forEach([](UserChain& chain) {
    chain.members.clear();
    chain.indicator = false;
  });
  inventory.all<TransactionGroup>().forEach([](TransactionGroup& group) { group.clear(); });
  inventory.all<NumericGroup>().forEach([](NumericGroup& group) { group.members.clear(); });
  reset();

  if (!valuesToo)
    return;
  inventory.all<Savevalue>().forEach([&](Savevalue& cell) { cell.value = whole(0); });
  inventory.all<LogicSwitch>().forEach([](LogicSwitch& logic) { logic.isSet = false; });
  inventory.all<Matrix>().forEach([&](Matrix& matrix) { matrix.fill(*this, whole(0)); });
}

void Simulation::settleBlockCounts() {
  if (features.has(Feature::BlockStates))
    return;
  for (Block& block : blocks)
    block.residents = 0;
  pool.forEach([&](const Transaction& x) { ++blocks[x.current].residents; });
  for (std::size_t number = 2; number < blocks.size(); ++number) {
    const Block& before = blocks[number - 1];
    if (!program.blocks[number - 1].isCounted)
      blocks[number].entries = blocks[number].residentsAtReset + before.entries - before.residents;
  }
}

void Simulation::settleStatistics() {
  inventory.forEachOccupied([&](auto& entity) { entity.use.settle(clock); });
  inventory.all<Table>().forEach([](Table& table) { table.settle(); });
  clock.moveOrigin();
}

} // namespace gpssc::runtime
