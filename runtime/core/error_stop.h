// The exception behind fail(). It stands apart so that generated code need not parse <stdexcept>.
#pragma once

#include <stdexcept>

namespace gpssc::runtime {

class ErrorStop : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// In Simulation::peek: the expression would change the run, or can never be evaluated.
class CannotPeek : public ErrorStop {
public:
  using ErrorStop::ErrorStop;
};

/// No transaction can move.
class Deadlock : public ErrorStop {
public:
  using ErrorStop::ErrorStop;
};

} // namespace gpssc::runtime
