// Writing C++. A model's text reaches it only through escaped() and identifier().
#pragma once

#include <string>
#include <string_view>

namespace gpssc::codegen {

/// Text that is safe both between double quotes and after //. It keeps printable ASCII and the
/// letters of European alphabets, and writes every other byte in octal.
std::string escaped(std::string_view text);

inline std::string quoted(std::string_view text) {
  return '"' + escaped(text) + '"';
}

/// The ASCII letters and digits of `text`, in lower case, made unique by `index`.
std::string identifier(std::string_view text, std::size_t index);

/// A literal of type double that reads back as exactly `number`.
std::string realLiteral(double number);

} // namespace gpssc::codegen
