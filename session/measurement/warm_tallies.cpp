#include "session/measurement/warm_tallies.h"

#include "runtime/entities/registries.h"
#include "session/report/entity_uses.h"
#include "support/archive.h"

#include <fmt/format.h>

namespace gpssc::runtime {
namespace {

/// `visit(key, elements, count)`
template <class Visit>
void forEachTally(Simulation& sim, Visit visit) {
  const EntityUses uses(sim);
  const auto restarts = [&](EntityKind kind, std::int64_t number) {
    const EntityUse* use = uses.find(kind, number);
    return use != nullptr && use->tally == TallyKind::Restarts;
  };
  for (const auto& [number, cell] : sim.registries->all<Savevalue>().members())
    if (restarts(EntityKind::Savevalue, number))
      visit(std::pair(EntityKind::Savevalue, number), &cell.entity->value, 1);
  for (const auto& [number, matrix] : sim.registries->all<Matrix>().members())
    if (restarts(EntityKind::Matrix, number))
      visit(std::pair(EntityKind::Matrix, number), &matrix.entity->cell(0),
            matrix.entity->cells().size());
}

bool isSame(const Value& a, const Value& b) {
  return a.isSpecified() && !a.isString() && b.isSpecified() && !b.isString() &&
         a.number() == b.number();
}

Value find(const WarmTallies::Values& values, const WarmTallies::Values::key_type& key,
           std::size_t index) {
  const auto entity = values.find(key);
  return entity != values.end() && entity->second.contains(index) ? entity->second.at(index)
                                                                  : Value(0.0);
}

std::string listOf(const Program& program, TallyKind tally) {
  constexpr std::size_t mostNamed = 20;
  std::vector<std::string> names;
  for (const EntityUse& use : program.entities) {
    const char* sna = use.kind == EntityKind::Matrix ? "MX" : "X";
    if (use.tally == tally)
      names.push_back(
          use.name != noName
              ? fmt::format("{}${}", sna, program.names[static_cast<std::size_t>(use.name)].text)
          : use.number != 0
              ? fmt::format("{}{}", sna, use.number)
              : fmt::format("each {} that is addressed indirectly", describe(use.kind)));
  }
  const std::size_t more = names.size() - std::min(names.size(), mostNamed);
  return fmt::format(
      "{}{}", fmt::join(names.begin(), names.end() - static_cast<std::ptrdiff_t>(more), ", "),
      more > 0 ? fmt::format(" and {} more", more) : "");
}

} // namespace

void WarmTallies::remember(Simulation& sim) {
  // A run that is resumed begins again.
  if (std::exchange(isRunning_, true))
    return;
  forEachTally(sim, [&](auto key, const Value* elements, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      if (!isSame(elements[i], find(atPause_, key, i)))
        values_[key][i] = elements[i];
  });
}

void WarmTallies::pause(Simulation& sim) {
  isRunning_ = false;
  atPause_.clear();
  forEachTally(sim, [&](auto key, const Value* elements, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      if (!isSame(elements[i], Value(0.0)))
        atPause_[key][i] = elements[i];
  });
}

void WarmTallies::restart(Simulation& sim) {
  if (!areKnown_)
    return;
  forEachTally(sim, [&](auto key, Value* elements, std::size_t count) {
    std::fill_n(elements, count, sim.whole(0));
    for (const auto& [index, value] : values_[key])
      if (index < count)
        elements[index] = value;
  });
  values_.clear();
}

void WarmTallies::transfer(Archive& archive) {
  areKnown_ &= archive.version() >= 2;
  archive.since(2, areKnown_, isRunning_, values_, atPause_);
}

std::string describeTallies(const Program& program) {
  std::string text;
  for (const auto& [tally, words] :
       {std::pair(TallyKind::Restarts, "restarts what blocks only add to"),
        std::pair(TallyKind::Steers, "keeps what steers the model"),
        std::pair(TallyKind::Changes, "keeps what is also set or reduced")})
    if (const std::string list = listOf(program, tally); !list.empty())
      text += fmt::format("note: --warmup {}: {}\n", words, list);
  if (text.find("restarts") != text.npos && text.find("keeps") != text.npos)
    text += "note: a ratio of a restarted tally to one that is kept will be wrong\n";
  return text;
}

} // namespace gpssc::runtime
