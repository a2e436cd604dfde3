// Writes the constants and the tables that describe a model to the runtime.
#pragma once

#include "codegen/expression_writer.h"

namespace gpssc::codegen {

/// The features as an expression that is empty, or starts with " | ".
std::string moreFeatures(Features features);

/// Its features, and a constant for each name and binding.
void writeConstants(const Unit& unit, cpp::Body& file);

/// A Program called `program`.
void writeProgram(const Unit& unit, cpp::Body& file);

} // namespace gpssc::codegen
