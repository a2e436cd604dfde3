#include "runtime/control/definitions.h"

#include "runtime/blocks/storages.h"
#include "runtime/control/session.h"
#include "runtime/entities/inventory.h"

namespace gpssc::runtime::commands {
namespace {

std::int64_t numberOf(Simulation& sim, NameId label) {
  const std::int64_t number = toInteger(sim.name(label).number());
  if (number <= 0)
    fail("{} stands for {}, but the numbers of entities start at 1", sim.spelling(label), number);
  return number;
}

template <class T>
T& define(Simulation& sim, NameId label, std::int64_t number) {
  Registry<T>& registry = sim.inventory.all<T>();
  T* existing = registry.find(number);
  return existing != nullptr ? *existing : registry.add(number, label, std::make_unique<T>());
}

template <class T>
T& define(Simulation& sim, NameId label) {
  return define<T>(sim, label, numberOf(sim, label));
}

/// When it is recalled, the label may have come to stand for another number.
template <class T>
T& defineWithCode(Simulation& sim, NameId label) {
  Session& session = sim.session;
  return define<T>(sim, label,
                   session.keepsCodeFor(session.isRecalling() ? 0 : numberOf(sim, label)));
}

Table& defineTable(Simulation& sim, NameId label, double firstLimit, double width,
                   std::int64_t classes) {
  if (!(width > 0) || classes <= 0)
    fail("a table needs a positive class width and a positive number of classes");
  if (classes > Table::mostClasses)
    fail("the table has more than {} classes, which is the limit", Table::mostClasses);
  Table& defined = define<Table>(sim, label);
  if (defined.queue != nullptr)
    defined.queue->tables.eraseValue(&defined);
  defined.queue = nullptr;
  defined.argument = {};
  defined.firstLimit = firstLimit;
  defined.width = width;
  defined.frequencies.reset(static_cast<std::size_t>(classes));
  defined.reset();
  return defined;
}

} // namespace

NameId claim(Simulation& sim, NameId label) {
  sim.numbered(label);
  return label;
}

Value tuned(Simulation& sim, std::int64_t tunable, Deferred<Value> written) {
  const Value& given = sim.session.tunedValue(static_cast<std::size_t>(tunable));
  return given.isSpecified() ? given : written(sim);
}

void equate(Simulation& sim, NameId label, Value value) {
  sim.name(label) = std::move(value);
  sim.forgetWhatNamesMeant();
  sim.inventory.all<UserChain>().forEach([](UserChain& chain) { chain.ranksInDoubt = true; });
}

void storage(Simulation& sim, NameId label, std::int64_t capacity) {
  if (capacity < 0)
    fail("the capacity of storage {} cannot be {}", sim.spelling(label), capacity);
  Storage& defined = define<Storage>(sim, label);
  defined.capacity = capacity;
  // Those who wait are served as by a LEAVE, though no transaction is in a block here.
  Transaction none;
  const Entry e{sim, none, 0, sim.features.with(Feature::Watched)};
  blocks::serveWaiting(e, defined);
  e.changed(defined);
}

void variable(Simulation& sim, NameId label, Deferred<double> expression) {
  defineWithCode<Variable>(sim, label).expression = expression;
}

void booleanVariable(Simulation& sim, NameId label, Deferred<double> expression) {
  defineWithCode<BooleanVariable>(sim, label).expression = expression;
}

void matrix(Simulation& sim, NameId label, Span<std::int64_t> extents) {
  define<Matrix>(sim, label).reshape(sim, extents, sim.whole(0));
}

void function(Simulation& sim, NameId label, Keyword type, Deferred<double> argument,
              Deferred<std::int64_t> stream, Span<Deferred<double>> points) {
  Function& defined = defineWithCode<Function>(sim, label);
  defined.setCode(type, argument, stream, points);
  if (!sim.session.isRecalling())
    defined.evaluateXs(sim, points);
}

void table(Simulation& sim, NameId label, Deferred<double> argument, Deferred<double> firstLimit,
           Deferred<double> width, Deferred<std::int64_t> classes) {
  if (!sim.session.isRecalling()) {
    const double limit = firstLimit(sim);
    const double classWidth = width(sim);
    defineTable(sim, label, limit, classWidth, classes(sim));
  }
  defineWithCode<Table>(sim, label).argument = argument;
}

void queueTable(Simulation& sim, NameId label, Queue& queue, double firstLimit, double width,
                std::int64_t classes) {
  Table& defined = defineTable(sim, label, firstLimit, width, classes);
  defined.queue = &queue;
  queue.tables.push(&defined);
}

void initialSavevalue(Simulation& sim, Savevalue& cell, Value value) {
  cell.value = std::move(value);
  sim.wake(cell);
}

void initialSwitch(Simulation& sim, LogicSwitch& logicSwitch, double value) {
  logicSwitch.isSet = value != 0;
  sim.wake(logicSwitch);
}

void initialElement(Simulation& sim, Matrix& cells, Span<std::int64_t> indices, Value value) {
  cells.at(indices) = std::move(value);
  sim.wake(cells);
}

void initialMatrix(Simulation& sim, Matrix& cells, const Value& value) {
  cells.fill(sim, value);
  sim.wake(cells);
}

void rmult(Simulation& sim, Span<Deferred<std::int64_t>> seeds) {
  // An operand that is left out does not spare its stream: the seed is the next system number.
  std::int64_t number = 0;
  for (const Deferred<std::int64_t>& seed : seeds)
    sim.entity<Stream>(++number).seed(seed ? seed(sim) : sim.takeSystemNumber());
}

} // namespace gpssc::runtime::commands
