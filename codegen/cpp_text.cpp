#include "codegen/cpp_text.h"

#include "support/text.h"

#include <fmt/format.h>

namespace gpssc::codegen {

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, size] = firstCharacter(text);
    // A backslash could join a comment to the next line, and two question marks start a trigraph.
    const bool isPlainAscii =
        code >= ' ' && code < 0x7f && code != '\\' && !(code == '?' && result.ends_with('?'));
    if (code == '"')
      result += "\\\"";
    else if (isPlainAscii || (code >= 0xc0 && code < 0x530))
      result += text.substr(0, size);
    else
      for (const char byte : text.substr(0, size))
        result += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    text.remove_prefix(size);
  }
  return result;
}

std::string identifier(std::string_view text, std::size_t index) {
  std::string result;
  for (const char byte : toLower(text)) {
    if (isAsciiLetter(byte) || (!result.empty() && byte >= '0' && byte <= '9'))
      result += byte;
    else if (!result.empty() && !result.ends_with('_'))
      result += '_';
  }
  if (!result.ends_with('_'))
    result += result.empty() ? "n_" : "_";
  return result + std::to_string(index);
}

std::string realLiteral(double number) {
  const std::string digits = fmt::format("{}", number);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

} // namespace gpssc::codegen
