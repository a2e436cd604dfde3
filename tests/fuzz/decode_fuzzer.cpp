// Any bytes, in any encoding, decode to a fault or to text that keeps DecodedText's promises.
#include "frontend/input/decode.h"
#include "support/text.h"

#include <array>
#include <cstdint>
#include <cstdlib>

namespace {

void checkText(std::string_view text) {
  while (!text.empty()) {
    const auto [code, size] = gpssc::firstCharacter(text);
    const bool invalid = code == gpssc::replacementCharacter && size == 1;
    if (invalid || code == 0 || code == '\r' || text.starts_with(gpssc::byteOrderMark))
      std::abort();
    text.remove_prefix(size);
  }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // Choosing by size leaves the input a plain file, so that models serve as seeds.
  constexpr std::array encodings{"UTF-8", "UTF-16", "UTF-32BE", "CP1251", "CP1255", "CP932"};
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  for (const char* encoding : {"", encodings[size % encodings.size()]}) {
    const auto result = gpssc::frontend::decode(bytes, encoding);
    if (const auto* decoded = std::get_if<gpssc::frontend::DecodedText>(&result))
      checkText(decoded->text);
  }
  return 0;
}
