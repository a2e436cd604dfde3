// The exception behind fail(). It stands apart so that generated code need not parse <stdexcept>.
#pragma once

#include "runtime/base/error.h"

#include <stdexcept>
#include <string>

namespace gpssc::runtime {

class ErrorStop : public std::runtime_error {
public:
  explicit ErrorStop(const std::string& message, About entity = {})
      : std::runtime_error(message), subject(entity) {}

  /// The message, with the name of its subject.
  std::string naming(const std::string& name) const;

  About subject;
};

/// In a peek: the expression would change the run, or can never be evaluated.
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
