// What the library requires of its arguments, so that a constant can be checked before the run.
#pragma once

#include "frontend/language/language.h"

namespace gpssc::frontend {

/// Why a call with these arguments is an error stop; empty if it need not be. They are all those of
/// the call, a stream too, and the unknown ones have no value.
std::string faultInArguments(Op op, std::span<const std::optional<double>> arguments);

} // namespace gpssc::frontend
