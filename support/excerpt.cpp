#include "support/excerpt.h"

#include "support/text.h"

#include <algorithm>

namespace gpssc {

std::string excerpt(std::string_view line, std::size_t column) {
  if (line.empty())
    return "";
  constexpr std::size_t reach = 120;
  const std::size_t before = column > 0 ? column - 1 : 0;
  const std::size_t start = byteOffset(line, before - std::min(before, reach));
  const std::size_t caret = byteOffset(line, before);
  const std::size_t end = byteOffset(line, before + reach);

  std::string shown = start > 0 ? "..." : "";
  std::string marker(shown.size(), ' ');
  for (std::size_t i = start; i < end; ++i) {
    const auto byte = static_cast<unsigned char>(line[i]);
    const bool isControl = (byte < ' ' && byte != '\t') || byte == 0x7f;
    const bool continuesCharacter = (byte & 0xc0) == 0x80;
    shown += isControl ? '?' : line[i];
    if (i < caret && !continuesCharacter)
      marker += byte == '\t' ? '\t' : ' ';
  }
  return shown + (end < line.size() ? "...\n" : "\n") + marker + "^\n";
}

} // namespace gpssc
