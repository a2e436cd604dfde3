// Character sets: uchardet names them and iconv converts them to UTF-8.
#pragma once

#include <cstddef>
#include <iconv.h>
#include <string>
#include <string_view>

namespace gpssc::frontend {

/// The likeliest character set, or "" if none is likely.
std::string detectCharset(std::string_view bytes);

bool isAscii(std::string_view bytes);

/// The characters of the bytes from 128 up, or nothing unless each is one character by itself.
std::string upperHalfOf(const std::string& charset);

/// Appends the UTF-8 for bytes of one character set, with U+FFFD for those that mean nothing in it.
class Converter {
public:
  explicit Converter(const std::string& charset);
  ~Converter();
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  /// Whether iconv knows the character set. If not, only ASCII has a meaning.
  bool known() const { return known_; }

  void append(std::string& text, std::string_view bytes);

  /// For a character set that may be the wrong one. ASCII bytes stand for themselves, so that no
  /// multibyte character swallows a quote or a semicolon.
  void appendKeepingAscii(std::string& text, std::string_view bytes);

private:
  iconv_t descriptor_;
  bool known_;
  std::size_t unitSize_; ///< How far to skip after an error.
};

} // namespace gpssc::frontend
