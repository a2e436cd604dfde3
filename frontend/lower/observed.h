// Expressions that look at a run and must not change it: --plot, and the debugger's `when`.
#pragma once

#include "frontend/model/model.h"
#include "frontend/source/diagnostics.h"

namespace gpssc::frontend {

enum class Observing : std::uint8_t { Model, ModelAndTransaction };

/// A Number. `origin` stands for a file's name in diagnostics. It is null once an
/// error has been reported.
Expr* lowerObserved(const std::string& origin, const std::string& text, Observing observing,
                    Model& model, Diagnostics& diagnostics);

} // namespace gpssc::frontend
