// The source line and caret under a message, the same for translation and run-time errors.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gpssc {

/// Two lines: `line`, and a caret under its `column`, counted in characters from 1. A long line
/// is cut to the part around the caret, and control characters are made harmless.
std::string excerpt(std::string_view line, std::size_t column);

} // namespace gpssc
