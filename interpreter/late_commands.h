// Text that is translated while a model runs: by DoCommand, or at the debugger's prompt. It needs
// nothing but the running simulation, and so works inside a built executable.
#pragma once

#include "interpreter/builder.h"

namespace gpssc::interpreter {

/// Its message is the diagnostics.
class Untranslatable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

enum class NewNames : std::uint8_t { Added, Refused };

// `origin` stands for a file's name in diagnostics.

void performText(Simulation& sim, const std::string& origin, const std::string& text,
                 NewNames newNames = NewNames::Added);

/// For Simulation::peek. The code lives as long as `builder`.
Deferred<double> buildObserved(const Simulation& sim, const std::string& origin,
                               const std::string& text, Builder& builder);

} // namespace gpssc::interpreter
