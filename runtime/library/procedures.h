// The procedure library, apart from mathematics and distributions.
#pragma once

#include "runtime/core/simulation.h"
#include "runtime/entities/cells.h"
#include "runtime/entities/matrix.h"

namespace gpssc::runtime::library {

// --- Strings

Value align(const Value& insert, const Value& source, std::int64_t offset);
Value place(const Value& insert, const Value& source, std::int64_t offset);
Value catenate(const Value& first, const Value& second);
Value polyCatenate(Span<Value> parts);
Value copies(const Value& source, std::int64_t count);
Value datatype(const Value& datum);
double find(const Value& wanted, const Value& source);
Value left(const Value& source, std::int64_t count);
Value right(const Value& source, std::int64_t count);
Value substring(const Value& source, std::int64_t offset, std::int64_t count);
double length(const Value& source);
Value lowercase(const Value& source);
Value uppercase(const Value& source);
Value string(const Value& datum);
double stringCompare(const Value& first, const Value& second);
Value trim(const Value& source);
Value word(const Value& source, std::int64_t number);

// --- Any transaction

double queryExists(Simulation& sim, std::int64_t transaction);
Value queryParameter(Simulation& sim, std::int64_t transaction, const Parameter& parameter);
double queryAssemblySet(Simulation& sim, std::int64_t transaction);
double queryPriority(Simulation& sim, std::int64_t transaction);
double queryMarkTime(Simulation& sim, std::int64_t transaction);

// --- Data streams

double openStream(Simulation& sim, std::int64_t stream, const Value& name);
double closeStream(Simulation& sim, std::int64_t stream);
Value readStream(Simulation& sim, std::int64_t stream);
double writeStream(Simulation& sim, std::int64_t stream, const Value& line);
double seekStream(Simulation& sim, std::int64_t stream, std::int64_t line);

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
