#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gpssc::runtime {

enum class Format : std::uint8_t { Text, Json, Csv, Html };

/// As --format and the names of files spell them.
inline const std::vector<std::pair<std::string, Format>>& formatNames() {
  static const std::vector<std::pair<std::string, Format>> names = {
      {"text", Format::Text}, {"json", Format::Json}, {"csv", Format::Csv}, {"html", Format::Html}};
  return names;
}

/// Takes output in pieces, so that a long report can go straight to standard output.
using Sink = std::function<void(std::string_view)>;

} // namespace gpssc::runtime
