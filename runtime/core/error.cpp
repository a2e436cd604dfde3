#include "runtime/core/error.h"

#include "runtime/core/error_stop.h"

#include <array>
#include <cstdarg>
#include <cstdio>

namespace gpssc::runtime {

void fail(const char* format, ...) {
  std::array<char, 2048> message{};
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message.data(), message.size(), format, arguments);
  va_end(arguments);
  throw ErrorStop(message.data());
}

} // namespace gpssc::runtime
