#include "session/explanations/messages.h"

#include "runtime/random/randomness.h"
#include "runtime/scheduler/entity_names.h"
#include "session/report/numbers.h"
#include "support/excerpt.h"
#include "support/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace gpssc::runtime {
namespace {

std::string describeClock(const Simulation& sim) {
  return "clock " + describeTime(sim, sim.clock.now());
}

} // namespace

std::string describeBlock(const Program& program, BlockNumber block) {
  if (block > program.blocks.size())
    return "the end of the model";
  const BlockInfo& info = program.blocks[block - 1];
  return fmt::format("block {} ({}{}{})", block, info.label, *info.label != '\0' ? " " : "",
                     info.verb);
}

std::string describeTime(const Simulation& sim, double time) {
  return fixed(time, sim.program.settings.places());
}

std::string_view lineAt(const Program& program, SiteId site) {
  const Site& place = program.sites[site - 1];
  std::string_view rest(program.sources[place.source].text, program.sources[place.source].size);
  for (std::uint32_t number = place.line; number > 1; --number)
    rest.remove_prefix(rest.find('\n') + 1);
  return rest.substr(0, rest.find('\n'));
}

std::string_view codeIn(std::string_view line, std::uint32_t commentColumn) {
  if (commentColumn != 0)
    return line.substr(0, byteOffset(line, commentColumn - 1));
  bool isInString = false;
  const auto comment = std::ranges::find_if(line, [&](char byte) {
    isInString ^= byte == '"';
    return byte == ';' && !isInString;
  });
  return line.substr(
      0, trimmed(line).starts_with('*') ? 0 : static_cast<std::size_t>(comment - line.begin()));
}

std::string statementIn(std::string_view line, const Site& site) {
  line = codeIn(line, site.commentColumn);
  std::string text;
  bool isInString = false;
  for (const char byte : line.substr(byteOffset(line, site.column - 1))) {
    isInString ^= byte == '"';

    if (isInString || (byte != ' ' && byte != '\t'))
      text += byte;
    else if (!text.ends_with(' '))
      text += ' ';
  }
  return std::string(trimmed(text));
}

std::string describeLine(const Program& program, SiteId site) {
  const Site& place = program.sites[site - 1];
  return fmt::format("{}:{}", program.sources[place.source].name, place.line);
}

std::string located(const Program& program, SiteId site, const std::string& message) {
  if (site == 0)
    return fmt::format("{}: {}\n", program.title, message);
  const Site& place = program.sites[site - 1];
  return fmt::format("{}:{}: {}\n{}", describeLine(program, site), place.column, message,
                     excerpt(lineAt(program, site), place.column));
}

std::string messageOf(const Simulation& sim, const ErrorStop& stop) {
  std::string message = stop.what();
  if (stop.subject.entity != nullptr)
    forEntityKind(stop.subject.kind, [&]<class T>() {
      for (const auto& [number, member] : sim.registries->all<T>().members())
        if (member.entity.get() == stop.subject.entity)
          message = stop.naming(lastingNameOf(sim.names, number, member.spelling));
    });
  return message;
}

std::string describeErrorStop(const Simulation& sim, const std::string& message) {
  const SiteId site = sim.siteAtFault();
  std::string text =
      located(sim.program, sim.procedureSite != 0 ? sim.procedureSite : site, "error: " + message);
  if (sim.procedureSite != 0 && site != 0 && site != sim.procedureSite)
    text += located(sim.program, site, "note: while carrying out this statement");
  text += "note: stopped at " + describeClock(sim);
  if (site != 0 && site <= sim.program.blocks.size()) {
    text += " in " + describeBlock(sim.program, site);
    if (sim.isMoving && sim.active != nullptr)
      text += fmt::format(", transaction {}", sim.active->number);
  }
  return text + '\n';
}

std::string describeHalt(const Simulation& sim, const std::string& cause, const Transaction* x) {
  std::string text = "halted by " + cause + " at " + describeClock(sim);
  if (x != nullptr && x->place != Place::Terminated)
    text += fmt::format(": transaction {} goes next to {}", x->number,
                        describeBlock(sim.program, x->next));
  return text + '\n';
}

std::string describeOddShare(const Program& program, BlockNumber block, double share) {
  return fmt::format("{}: note: a TRANSFER takes {} as {} in 1000; {}\n",
                     describeLine(program, block), share,
                     share == 1 ? 1 : static_cast<int>(share * 1000),
                     share == 1 ? "1000 is a certainty" : "with --rng modern it is exact");
}

std::string describeTurnedStream(const Simulation& sim) {
  const Randomness& randomness = *sim.randomness;
  if (randomness.firstToTurn == 0)
    return "";
  return fmt::format(
      "random stream {} {}, and goes on with the modern generator; --rng world keeps to GPSS "
      "World's",
      randomness.firstToTurn,
      randomness.itsRelative == 0
          ? "has reached numbers that have been drawn before"
          : fmt::format("is correlated with stream {}, which would bias so long a run",
                        randomness.itsRelative));
}

std::string describeEntry(const Simulation& sim, const Transaction& x) {
  return fmt::format("trace: {}, transaction {} enters {}\n", describeClock(sim), x.number,
                     describeBlock(sim.program, x.current));
}

std::string traceRecord(const Simulation& sim, const Transaction& x) {
  const BlockInfo& block = sim.program.blocks[x.current - 1];
  return fmt::format("trace\t{}\t{}\t{}\t{}\t{}\n", sim.clock.now(), x.number, x.current,
                     block.verb, *block.label != '\0' ? block.label : "-");
}

} // namespace gpssc::runtime
