#include "runtime/control/messages.h"

#include "runtime/report/numbers.h"
#include "support/excerpt.h"

#include <cstdio>
#include <string>

namespace gpssc::runtime {
namespace {

std::string located(const Simulation& sim, SiteId id, const std::string& message) {
  if (id == 0)
    return sim.program.title + (": " + message) + '\n';
  const Site& site = sim.program.sites[id - 1];
  return site.file + (':' + std::to_string(site.line)) + ':' + std::to_string(site.column) + ": " +
         message + '\n' + excerpt(site.text, site.column);
}

std::string describeBlock(const Simulation& sim, BlockNumber block) {
  if (block > sim.program.blocks.size())
    return "the end of the model";
  const BlockInfo& info = sim.program.blocks[block - 1];
  const std::string label = *info.label != '\0' ? info.label + std::string(" ") : "";
  return "block " + std::to_string(block) + " (" + label + info.verb + ')';
}

std::string describeTime(const Simulation& sim) {
  return "clock " + fixed(sim.clock.now(), sim.program.settings.sixPlaces ? 6 : 3);
}

void write(const std::string& text) {
  std::fputs(text.c_str(), stderr);
}

} // namespace

void writeErrorStop(const Simulation& sim, const char* message) {
  const SiteId site = sim.siteAtFault();
  std::string text = located(sim, sim.procedureSite != 0 ? sim.procedureSite : site,
                             "error: " + std::string(message));
  if (sim.procedureSite != 0 && site != 0 && site != sim.procedureSite)
    text += located(sim, site, "note: while carrying out this statement");
  text += "note: stopped at " + describeTime(sim);
  if (site != 0 && site <= sim.program.blocks.size()) {
    text += " in " + describeBlock(sim, site);
    if (sim.isMoving && sim.active != nullptr)
      text += ", transaction " + std::to_string(sim.active->number);
  }
  write(text + '\n');
}

void writeHalt(const Simulation& sim, const char* cause) {
  std::string text = "halted by " + (cause + (" at " + describeTime(sim)));
  if (const Transaction* x = sim.active; x != nullptr && x->place != Place::Terminated)
    text += ": transaction " + std::to_string(x->number) + " goes next to " +
            describeBlock(sim, x->next);
  write(text + '\n');
}

void writeTrace(Simulation& sim, const Transaction& x) {
  write("trace: " + describeTime(sim) + ", transaction " + std::to_string(x.number) + " enters " +
        describeBlock(sim, x.current) + '\n');
}

} // namespace gpssc::runtime
