#include "frontend/input/charset.h"

#include "support/suggestion.h"
#include "support/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <functional>
#include <memory>
#include <uchardet/uchardet.h>

namespace gpssc::frontend {
namespace {

bool isAsciiByte(char byte) {
  return (byte & 0x80) == 0;
}

iconv_t openToUtf8(const std::string& charset) {
  // To iconv, an empty name means the locale's character set.
  return iconv_open("UTF-8", charset.empty() ? "?" : charset.c_str());
}

bool isOpen(iconv_t descriptor) {
  return reinterpret_cast<std::intptr_t>(descriptor) != -1;
}

/// Converts what fits a buffer and removes it from `bytes`. False if it stopped at a bad sequence.
bool convertSome(iconv_t descriptor, std::string_view& bytes, std::string& text) {
  std::array<char, 1 << 15> buffer;
  char* input = const_cast<char*>(bytes.data());
  std::size_t inputLeft = bytes.size();
  char* output = buffer.data();
  std::size_t outputLeft = buffer.size();
  const std::size_t result = iconv(descriptor, &input, &inputLeft, &output, &outputLeft);
  const bool good = result != static_cast<std::size_t>(-1) || errno == E2BIG;
  text.append(buffer.data(), output);
  bytes = {input, inputLeft};
  return good;
}

/// Some converters hold a letter back in case an accent follows. Null input releases it.
void flush(iconv_t descriptor, std::string& text) {
  std::string_view null;
  convertSome(descriptor, null, text);
}

/// 2 for UTF-16 and 4 for UTF-32, under any of their names: the size of a NUL.
std::size_t codeUnitSize(const std::string& charset) {
  iconv_t descriptor = openToUtf8(charset);
  if (!isOpen(descriptor))
    return 1;
  std::string_view zeros("\0\0\0\0", 4);
  std::string characters;
  convertSome(descriptor, zeros, characters);
  iconv_close(descriptor);
  return characters.size() == 1 ? 4 : characters.size() == 2 ? 2 : 1;
}

} // namespace

std::string detectCharset(std::string_view bytes) {
  // Verbs and labels are no human language. The detector would take them for one, and then read a
  // lone no-break space in UTF-8 as two of its letters.
  std::string sample(bytes);
  std::ranges::replace_if(sample, isAsciiLetter, ' ');

  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                       uchardet_delete);
  // It believes in UTF-8 only after six characters that are not ASCII, and a model may have one.
  constexpr long enoughCharacters = 6;
  const bool isScant =
      std::ranges::count_if(sample, std::not_fn(isAsciiByte)) < 4 * enoughCharacters;
  for (long copy = 0; copy < (isScant ? enoughCharacters : 1); ++copy)
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

bool isAscii(std::string_view bytes) {
  return std::ranges::all_of(bytes, isAsciiByte);
}

std::string upperHalfOf(const std::string& charset) {
  Converter converter(charset);
  std::string characters;
  for (int byte = 128; byte < 256; ++byte)
    converter.append(characters, std::string(1, static_cast<char>(byte)));
  const std::u32string codes = charactersOf(characters);
  // In a character set of several bytes, most of them mean nothing alone.
  return codes.size() == 128 && std::ranges::count(codes, replacementCharacter) < 48 ? characters
                                                                                     : "";
}

Converter::Converter(const std::string& charset)
    : descriptor_(openToUtf8(charset)), known_(isOpen(descriptor_)),
      unitSize_(codeUnitSize(charset)) {
  if (!known_)
    descriptor_ = openToUtf8("ASCII");
}

Converter::~Converter() {
  iconv_close(descriptor_);
}

void Converter::append(std::string& text, std::string_view bytes) {
  while (!bytes.empty()) {
    if (convertSome(descriptor_, bytes, text))
      continue;
    appendCharacter(text, replacementCharacter);
    bytes.remove_prefix(std::min(unitSize_, bytes.size()));
  }
  flush(descriptor_, text);
}

void Converter::appendKeepingAscii(std::string& text, std::string_view bytes) {
  for (auto next = bytes.begin(); next != bytes.end();) {
    const auto asciiEnd = std::find_if_not(next, bytes.end(), isAsciiByte);
    text.append(next, asciiEnd);
    next = std::find_if(asciiEnd, bytes.end(), isAsciiByte);
    append(text, {asciiEnd, next});
  }
}

} // namespace gpssc::frontend
