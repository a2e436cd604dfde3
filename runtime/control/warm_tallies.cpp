#include "runtime/control/warm_tallies.h"

#include "runtime/common/archive.h"
#include "runtime/entities/inventory.h"
#include "runtime/report/entity_uses.h"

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
  for (const auto& [number, cell] : sim.inventory.all<Savevalue>().members())
    if (restarts(EntityKind::Savevalue, number))
      visit(std::pair(EntityKind::Savevalue, number), &cell.entity->value, 1);
  for (const auto& [number, matrix] : sim.inventory.all<Matrix>().members())
    if (restarts(EntityKind::Matrix, number))
      visit(std::pair(EntityKind::Matrix, number), &matrix.entity->cell(0),
            matrix.entity->cells().size());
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
  if (std::exchange(isRemembered_, true))
    return;
  values_.clear();
  forEachTally(sim, [&](auto key, const Value* elements, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      if (!elements[i].isSpecified() || elements[i].isString() || elements[i].number() != 0)
        values_[key][i] = elements[i];
  });
}

void WarmTallies::restart(Simulation& sim) {
  forEachTally(sim, [&](auto key, Value* elements, std::size_t count) {
    std::fill_n(elements, count, sim.whole(0));
    for (const auto& [index, value] : values_[key])
      if (index < count)
        elements[index] = value;
  });
  values_.clear();
}

void WarmTallies::transfer(Archive& archive) {
  isRemembered_ |= archive.version() < 2;
  archive.since(2, isRemembered_, values_);
}

std::string describeTallies(const Program& program) {
  std::string text;
  for (const auto& [tally, words] :
       {std::pair(TallyKind::Restarts, "restarts what blocks only add to"),
        std::pair(TallyKind::Steers, "keeps what steers the model"),
        std::pair(TallyKind::Changes, "keeps what is also set or reduced")})
    if (const std::string list = listOf(program, tally); !list.empty())
      text += fmt::format("note: --warmup {}: {}\n", words, list);
  return text;
}

} // namespace gpssc::runtime
