// The procedure library, apart from mathematics and distributions.
#pragma once

#include "runtime/entities/cells.h"
#include "runtime/entities/matrix.h"
#include "runtime/scheduler/simulation.h"

namespace gpssc::runtime::library {

// --- Strings

Value align(Simulation& sim, const Value& insert, const Value& source, std::int64_t offset);
Value place(Simulation& sim, const Value& insert, const Value& source, std::int64_t offset);
Value catenate(Simulation& sim, const Value& first, const Value& second);
Value polyCatenate(Simulation& sim, Span<Value> parts);
Value copies(Simulation& sim, const Value& source, std::int64_t count);
Value datatype(const Value& datum);
double find(Simulation& sim, const Value& wanted, const Value& source);
Value left(Simulation& sim, const Value& source, std::int64_t count);
Value right(Simulation& sim, const Value& source, std::int64_t count);
Value substring(Simulation& sim, const Value& source, std::int64_t offset, std::int64_t count);
double length(Simulation& sim, const Value& source);
Value lowercase(Simulation& sim, const Value& source);
Value uppercase(Simulation& sim, const Value& source);
Value string(Simulation& sim, const Value& datum);
double stringCompare(Simulation& sim, const Value& first, const Value& second);
Value trim(Simulation& sim, const Value& source);
double numericValue(Simulation& sim, const Value& datum);
Value word(Simulation& sim, const Value& source, std::int64_t number);

// --- Any transaction

double queryExists(Simulation& sim, std::int64_t transaction);
Value queryParameter(Simulation& sim, std::int64_t transaction, const Parameter& parameter);
double queryAssemblySet(Simulation& sim, std::int64_t transaction);
double queryPriority(Simulation& sim, std::int64_t transaction);
double queryMarkTime(Simulation& sim, std::int64_t transaction);

// --- Experiments

/// A DoCommand with constant text, which became some of the program's commands.
double performCommands(Simulation& sim, std::int64_t first, std::int64_t count);
/// A DoCommand whose text is known only now.
double doCommand(Simulation& sim, const Value& text);
double exitSession(std::int64_t saveMode);
double anova(Simulation& sim, Matrix& results, std::int64_t replicateDimension,
             std::int64_t interactionLimit);
double effects(Simulation& sim, Matrix& results, const Value& generators);

} // namespace gpssc::runtime::library
