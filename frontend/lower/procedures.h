// From the syntax of a PLUS procedure to the Model's form of it.
#pragma once

#include "frontend/lower/expressions.h"

namespace gpssc::frontend {

/// Enters the procedure and its locals, and notes the global names that it assigns.
void declareProcedure(Lowering& lowering, const ast::Procedure& source);

/// Once everything is declared.
void lowerProcedure(Lowering& lowering, const ast::Procedure& source);

} // namespace gpssc::frontend
