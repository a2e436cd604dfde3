// Writes a PLUS procedure as a C++ function.
#pragma once

#include "codegen/expression_writer.h"

namespace gpssc::codegen {

std::string procedureHeading(const Unit& unit, std::size_t index);
cpp::Body writeProcedure(Unit& unit, std::size_t index);

} // namespace gpssc::codegen
