#pragma once

#include <stdexcept>

namespace gpssc {

/// Options that do not suit the model, or an environment that does not work.
class UsageError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace gpssc
