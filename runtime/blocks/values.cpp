#include "runtime/blocks/values.h"

#include "runtime/blocks/relation.h"

#include <utility>

namespace gpssc::runtime::blocks {
namespace {

/// Each entity that a search looks at comes into being, so a slip must not ask for billions.
constexpr std::int64_t widestSearch = 1'000'000;

struct Matches {
  std::int64_t first = 0;
  std::int64_t count = 0;
};

Matches search(Simulation& sim, std::int64_t first, std::int64_t last, Keyword relation,
               double reference, const Deferred<double>& attribute, bool firstIsEnough) {
  if (last - first >= widestSearch)
    fail("the range holds more than {} entities, which is the limit", widestSearch);
  Matches matches;
  const bool seeksExtreme = isExtreme(relation);
  for (std::int64_t number = first; number <= last; ++number) {
    sim.pacer.countWork(1);
    sim.evaluation.searchCursor = number;
    const double value = attribute(sim);
    if (seeksExtreme && (number == first || holds(relation, value, reference))) {
      reference = value;
      matches = {};
    }
    if (!holds(seeksExtreme ? Keyword::E : relation, value, reference))
      continue;
    if (++matches.count == 1)
      matches.first = number;
    if (firstIsEnough && !seeksExtreme)
      break;
  }
  return matches;
}

} // namespace

Step index(Entry e, Value base, Value amount) {
  update(base, Keyword::Add, std::move(amount));
  setParameter(e.sim, e.x, e.sim.entities.numbered<Parameter>(1), std::move(base));
  return e.next();
}

Step plus(Entry e, Value result, Deferred<std::int64_t> parameter) {
  if (parameter)
    setParameter(e.sim, e.x, e.sim.entities.numbered<Parameter>(parameter(e.sim)),
                 std::move(result));
  return e.next();
}

Step count(Entry e, const Parameter& result, std::int64_t first, std::int64_t last,
           Keyword relation, double reference, Deferred<double> attribute) {
  const Matches matches = search(e.sim, first, last, relation, reference, attribute, false);
  setParameter(e.sim, e.x, result, e.sim.whole(static_cast<double>(matches.count)));
  return e.next();
}

Step select(Entry e, const Parameter& result, std::int64_t first, std::int64_t last,
            Keyword relation, double reference, Deferred<double> attribute, Exit noneFound) {
  const Matches matches = search(e.sim, first, last, relation, reference, attribute, true);
  if (matches.count == 0 && noneFound)
    return noneFound(e.sim);
  setParameter(e.sim, e.x, result, e.sim.whole(static_cast<double>(matches.first)));
  return e.next();
}

} // namespace gpssc::runtime::blocks
