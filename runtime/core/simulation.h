// The whole state of one simulation. Nothing is global, so several can run side by side.
#pragma once

#include "runtime/chains/match_chains.h"
#include "runtime/chains/sorted_chain.h"
#include "runtime/core/deferred.h"
#include "runtime/core/engine.h"
#include "runtime/core/observer.h"
#include "runtime/core/transaction_pool.h"
#include "runtime/entities/entity.h"
#include "runtime/events/future_chain.h"
#include "runtime/random/stream.h"

namespace gpssc::runtime {

struct Inventory;
struct RandomSetup;
class Session;

struct Block : Entity {
  std::int64_t entries = 0;
  std::int64_t residents = 0; ///< Between runs; with Feature::BlockStates, always.
  std::int64_t residentsAtReset = 0;
  std::int64_t created = 0; ///< By a GENERATE.
  bool primed = false;
};

/// The destinations of a TRANSFER BOTH or ALL that are still to be tried.
struct Candidates {
  std::int64_t next = 0;
  std::int64_t last = 0;
  std::int64_t stride = 1;
};

/// A choice in an expression, such as a comparison's or a function's, on which a derivative may
/// jump.
struct Switch {
  std::int64_t side;
  /// If a smooth value decides it: that value, and how far it is from another side.
  double value = 0;
  double margin = never;
};

class Simulation {
public:
  static constexpr std::uint32_t deepestNesting = 10000;

  static constexpr std::int64_t turnsBetweenInterjections = 1024;

  /// `session` is for commands and library procedures. The simulation itself never looks at it.
  Simulation(const Program& program, Engine& engine, const RandomSetup& random, Observer& observer,
             Session& session);
  ~Simulation();

  // --- Names

  /// Its value, which is UNSPECIFIED until it is defined or first used.
  Value& name(NameId id) { return names_[static_cast<std::size_t>(id)]; }
  const Value& name(NameId id) const { return names_[static_cast<std::size_t>(id)]; }
  const char* spelling(NameId id) const;
  NameId addName(const char* text);

  /// Its value, once it has been given the next system number if it had none.
  GPSSC_INLINE const Value& numbered(NameId id) {
    if (!name(id).isSpecified()) [[unlikely]]
      giveSystemNumber(id);
    return name(id);
  }
  std::int64_t takeSystemNumber();

  /// A whole number as a Value: tagged as an integer only if the model could tell.
  Value whole(double number) const {
    return features.has(Feature::NumberTypes) ? Value::integer(number) : Value(number);
  }

  // --- Entities. Those that need no definition are created by these.

  template <class T>
  T& entity(std::int64_t number, NameId spelling = noName);

  template <class T>
  T& named(NameId id) {
    if (isPeeking && !name(id).isSpecified()) [[unlikely]]
      return createEntity<T>(1, id);
    return entity<T>(toInteger(numbered(id).number()), id);
  }

  template <class T>
  GPSSC_INLINE T& bound(BindingId id) {
    void* known = bindings_[static_cast<std::size_t>(id)];
    if (known == nullptr) [[unlikely]]
      known = bind(id);
    return *static_cast<T*>(known);
  }

  /// A name has a new value, and so may mean another entity, or change an invariant.
  void forgetWhatNamesMeant();

  // --- Transactions

  /// The transaction that SNAs describe.
  GPSSC_INLINE Transaction& subject() const {
    if (active == nullptr) [[unlikely]]
      fail("this needs an active transaction, and there is none");
    return *active;
  }

  /// Evaluates `operand` as if `x` were active.
  template <class T>
  T evaluateFor(Transaction& x, const Deferred<T>& operand) {
    struct Restore {
      Transaction*& active;
      Transaction* mover;
      ~Restore() { active = mover; }
    } const restore{active, active};
    countWork(1);
    active = &x;
    return operand(*this);
  }

  /// The caller gives it a place and a next block.
  GPSSC_INLINE Transaction& create(std::int32_t priority, double markTime, Features needed) {
    Transaction& x = pool.acquire();
    x.number = x.assemblySet = ++transactionCount;
    x.current = 0;
    // These four are one store.
    x.priority = priority;
    x.place = Place::Blocked;
    x.flags = Flag::None;
    x.facilitiesOwned = 0;
    x.markTime = markTime;
    if (needed.has(Feature::Lookup))
      enrol(x);
    return x;
  }

  GPSSC_INLINE void destroy(Transaction& x, Features needed) {
    if (x.facilitiesOwned != 0 || x.extras != nullptr || needed.has(Feature::Lookup)) [[unlikely]]
      sever(x);
    vacate(x, needed);
    pool.release(x, needed);
  }

  /// Null if there is none. It needs Feature::Lookup.
  Transaction* findTransaction(std::int64_t number) const;

  /// Records that `x` enters `block`.
  GPSSC_INLINE void admit(Transaction& x, BlockNumber block, Features needed) {
    if (needed.has(Feature::Retries) && x.has(Flag::Retrying | Flag::Offering))
      stopWaiting(x);
    vacate(x, needed);
    const BlockNumber previous = x.current;
    x.current = block;
    x.next = 0;
    if (needed.has(Feature::Counted))
      ++blocks[block].entries;
    if (needed.has(Feature::JumpedTo) && countsJumps) [[unlikely]]
      countJump(previous, block);
    if (needed.has(Feature::BlockStates)) {
      ++blocks[block].residents;
      wake(blocks[block]);
    }
    if (needed.has(Feature::Stepwise))
      observeEntry(x, previous);
  }

  /// The block that follows `block` for `x`: the next, unless an EXECUTE sent it there.
  GPSSC_INLINE static BlockNumber successor(const Transaction& x, BlockNumber block,
                                            Features needed) {
    if (needed.has(Feature::Stepwise) && x.extras != nullptr && x.extras->executedBlock == block)
      return x.extras->executeBlock + 1;
    return block + 1;
  }

  /// Puts `x` on the current events chain, behind its peers.
  GPSSC_INLINE void makeReady(Transaction& x, Features needed) {
    x.moveTo(Place::CurrentEvents, needed);
    currentEvents.addBehindPeers(x, needed);
  }

  /// The same, unless a preemption holds it back.
  GPSSC_INLINE void resume(Transaction& x, Features needed) {
    if (needed.has(Feature::Preemption) && x.isPreempted()) {
      x.place = Place::Blocked;
      x.set(Flag::Held);
    } else {
      makeReady(x, needed);
    }
  }

  /// Takes `x` from wherever it waits and sends it to `destination`.
  void displace(Transaction& x, BlockNumber destination);

  /// Gives any transaction a new priority, and the place on its chain that goes with it.
  void reprioritise(Transaction& x, std::int32_t priority);

  /// Counts a move within a transaction's turn, on its way to `block`.
  GPSSC_INLINE void countMoveTo(Transaction& x, BlockNumber block) {
    if (--movesUntilPause == 0) [[unlikely]] {
      x.next = block;
      observer.pause(&x);
    }
  }

  /// Puts the active transaction back, so that it is the first to move again, to `block`.
  void suspend(Transaction& x, BlockNumber block);

  /// After an exception has ended a run or a command, makes the state fit for another. It needs all
  /// features.
  void recover();

  // --- Retry chains

  /// Notes that a test reads `entity`.
  template <class T>
  GPSSC_INLINE T& consult(T& entity) {
    if (consulting_) [[unlikely]]
      noteConsulted(entity);
    return entity;
  }
  GPSSC_INLINE void startConsulting() {
    consulting_ = true;
    consulted_.clear();
  }
  GPSSC_INLINE void stopConsulting() { consulting_ = false; }

  /// Leaves `x` on the retry chain of each entity that has been consulted.
  void waitForConsulted(Transaction& x);
  void stopWaiting(Transaction& x);
  /// `x` must have extras.
  void joinRetryChain(Entity& entity, Transaction& x) { retryLinks_.join(entity.retry, x); }

  /// Lets those that wait for `entity` try again. They stay on its retry chain meanwhile.
  GPSSC_INLINE void wake(Entity& entity) {
    if (!entity.retry.empty()) [[unlikely]]
      wakeAll(entity.retry);
  }

  // --- Evaluation

  /// Runs `body` one level deeper in variables, functions and procedures.
  template <class Body>
  GPSSC_INLINE auto nested(Body body) {
    if (++nesting_ > deepestNesting) [[unlikely]]
      failTooDeep();
    auto result = body();
    --nesting_;
    return result;
  }

  /// For each call of a procedure, and each turn of a loop in one.
  GPSSC_INLINE void countTurn() {
    if (--turnsUntilInterjection_ == 0) [[unlikely]]
      interject();
  }

  /// For what may take long inside one block, so that limits and signals still act. A unit is some
  /// nanoseconds.
  GPSSC_INLINE void countWork(std::int64_t units) {
    if ((workUntilInterjection_ -= units) <= 0) [[unlikely]]
      interjectInWork();
  }

  void noteSwitch(Switch choice) {
    if (switches != nullptr) [[unlikely]]
      switches->push(choice);
  }

  /// Evaluates `body` with no effect on the report: an entity that does not exist reads as a new
  /// one would, and stays out of existence.
  template <class Body>
  auto peek(Body body) {
    struct Restore {
      Simulation& sim;
      std::uint32_t nesting;
      bool consulting;
      ~Restore() {
        sim.isPeeking = false;
        sim.nesting_ = nesting;
        sim.consulting_ = consulting;
      }
    } const restore{*this, nesting_, consulting_};
    isPeeking = true;
    consulting_ = false;
    return body();
  }

  /// Before what a peek must not do. `effect` is as in "calls a procedure".
  GPSSC_INLINE void checkNotPeeking(const char* effect) const {
    if (isPeeking) [[unlikely]]
      refusePeek(effect);
  }

  /// The statement to blame for an error stop. No block spends a store on saying so.
  SiteId siteAtFault() const;

  // --- Measurement

  void reset();
  void clear(bool valuesToo);

  /// Brings up to date the block counts that a run does not keep.
  void settleBlockCounts();

  /// Keeps the sums behind the statistics accurate in a long run.
  void settleStatistics();

  Clock clock;
  std::int64_t terminationCount = 0;
  std::int64_t transactionCount = 0;
  /// A move is the start of a transaction's turn, a jump backwards, or a choice among blocks.
  std::int64_t movesUntilPause = 0;
  std::int64_t parameterTouches = 0;
  /// Between runs, the last that moved. If it terminated, nothing has reused its record yet.
  Transaction* active = nullptr;
  bool isMoving = false; ///< The scheduler is at work.
  bool isPeeking = false;
  bool watchesClock = false; ///< For the observer, which must then ask for a pause at every move.
  bool countsJumps = false;  ///< In Inventory::jumps.
  SiteId site = 0;           ///< The command under way, or the GENERATE that is being primed.
  SiteId procedureSite = 0;  ///< The PLUS statement under way, if any.
  PriorityChain currentEvents;
  MatchChains matchChains;
  FutureChain futureEvents{matchChains};
  TransactionPool pool;
  Vector<Block> blocks; ///< Element 0 is unused.
  Entity clockWatch;    ///< Its retry chain waits for time to pass.
  Candidates candidates;
  Vector<Switch>* switches = nullptr; ///< While the integrator evaluates a derivative.
  std::int64_t searchCursor = 0;      ///< The entity number that a COUNT or SELECT is looking at.
  std::int64_t observedEntries = 0;   ///< With Feature::Stepwise.
  double invariants[mostInvariants];  ///< NaN until they are evaluated.

  const Features features;
  const Program& program;
  Engine& engine;
  Observer& observer;
  Session& session;
  Inventory& inventory;

private:
  GPSSC_INLINE void vacate(Transaction& x, Features needed) {
    if (needed.has(Feature::BlockStates) && x.current != 0) {
      --blocks[x.current].residents;
      wake(blocks[x.current]);
    }
  }

  template <class T>
  T& createEntity(std::int64_t number, NameId spelling);
  void giveSystemNumber(NameId id);
  void* bind(BindingId id);
  void enrol(Transaction& x);
  void sever(Transaction& x);
  void observeEntry(Transaction& x, BlockNumber previous);
  void countJump(BlockNumber from, BlockNumber to);
  void interject();
  void interjectInWork();
  void noteConsulted(Entity& entity);
  void wakeAll(RetryChain& chain);
  [[noreturn, gnu::cold]] static void failTooDeep();
  [[noreturn, gnu::cold]] static void refusePeek(const char* effect);

  Vector<Value> names_;
  std::uint32_t nesting_ = 0;
  std::int64_t turnsUntilInterjection_ = turnsBetweenInterjections;
  std::int64_t workUntilInterjection_ = 0;
  bool consulting_ = false;
  Vector<Entity*> consulted_;
  RetryLinks retryLinks_;
  void* bindings_[mostBindings] = {};
};

/// Checks a priority's range.
GPSSC_INLINE std::int32_t toPriority(std::int64_t number) {
  if (number != static_cast<std::int32_t>(number)) [[unlikely]]
    fail("priority {} does not fit in 32 bits", number);
  return static_cast<std::int32_t>(number);
}

} // namespace gpssc::runtime
