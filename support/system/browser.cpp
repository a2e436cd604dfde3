// The files are Emscripten's, in memory, and so posix.cpp serves for those.
#include "support/system/code_pages/code_pages.h"

#include <emscripten/val.h>

namespace gpssc {
namespace {

emscripten::val decoderFor(const CodePage& page) {
  return emscripten::val::module_property("decoderFor")(page.label);
}

} // namespace

bool isKnownCodePage(const CodePage& page) {
  return !decoderFor(page).isNull();
}

char32_t decodeCharacter(const CodePage& page, std::string_view bytes) {
  const emscripten::val view(emscripten::typed_memory_view(
      bytes.size(), reinterpret_cast<const unsigned char*>(bytes.data())));
  const auto text =
      decoderFor(page).call<std::u32string>("decode", view.call<emscripten::val>("slice"));
  return text.size() == 1 && text[0] != 0xfffd ? text[0] : 0;
}

} // namespace gpssc
