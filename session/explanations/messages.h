// How messages speak of a simulation. Those that are whole lines end in a newline.
#pragma once

#include "runtime/base/error_stop.h"
#include "runtime/scheduler/simulation.h"
#include "session/ending.h"

#include <string>

namespace gpssc::runtime {

/// As in "block 3 (AGAIN SEIZE)".
std::string describeBlock(const Program& program, BlockNumber block);
std::string describeTime(const Simulation& sim, double time);

std::string_view lineAt(const Program& program, SiteId site);
/// The part before any comment. `commentColumn` is as in Site.
std::string_view codeIn(std::string_view line, std::uint32_t commentColumn);
/// From its verb on, with single blanks and no comment.
std::string statementIn(std::string_view line, const Site& site);
/// As in "shop.gps:12".
std::string describeLine(const Program& program, SiteId site);

/// `message` after the site's file, line and column, and over the line itself.
std::string located(const Program& program, SiteId site, const std::string& message);

/// Its message, with the name of the entity that it is about.
std::string messageOf(const Simulation& sim, const ErrorStop& stop);

/// Names the statement, and the block, transaction and clock.
std::string describeErrorStop(const Simulation& sim, const std::string& message);

/// For a run that has halted short of its termination count, perhaps as `x` was moving.
std::string describeHalt(const Simulation& sim, const std::string& cause, const Transaction* x);

/// For the stream that a guard first made modern; empty if there is none. It is no whole line.
std::string describeTurnedStream(const Simulation& sim);

/// For a TRANSFER whose probability is not what it seems.
std::string describeOddShare(const Program& program, BlockNumber block, double share);

/// For each block entry of a transaction whose trace indicator is on.
std::string describeEntry(const Simulation& sim, const Transaction& x);

/// The same for --trace, in fields for programs to read.
std::string traceRecord(const Simulation& sim, const Transaction& x);

/// A note for each of the longest chains.
std::string describeWaits(Simulation& sim);

/// `what` completes "the simulation ...".
Ending explainMemory(Simulation& sim, const std::string& what);

} // namespace gpssc::runtime
