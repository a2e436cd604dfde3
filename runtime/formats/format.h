#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace gpssc::runtime {

enum class Format : std::uint8_t { Text, Json, Csv, Html };

/// Takes output in pieces, so that a long report can go straight to standard output.
using Sink = std::function<void(std::string_view)>;

} // namespace gpssc::runtime
