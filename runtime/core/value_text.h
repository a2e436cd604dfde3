// Values as text, for the parts of the runtime that generated code does not include.
#pragma once

#include "runtime/core/value.h"

#include <string>
#include <string_view>

namespace gpssc::runtime {

/// Its string equivalent. It is an error stop if there is no value.
std::string toText(const Value& value);

inline Value fromText(std::string_view text) {
  return Value::string(text.data(), text.size());
}

} // namespace gpssc::runtime
