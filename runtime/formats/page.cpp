#include "runtime/formats/page.h"

#include "runtime/formats/escaping.h"

#include <fmt/format.h>

#include <vector>

namespace gpssc::runtime {

const char* pageBeforeResults() {
  return R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>gpssc report</title>
<script type="application/json" id="results">
)";
}

std::string pageAfterResults(const Program& program) {
  std::vector<std::string> sources;
  sources.reserve(program.ownSourceCount);
  for (std::size_t i = 0; i < program.ownSourceCount; ++i) {
    // The page is for sending to others, who have no need of the author's folders.
    const std::string_view path = program.sources[i].name;
    sources.push_back(fmt::format(R"({{"name":{},"text":{}}})",
                                  jsonString(path.substr(path.rfind('/') + 1)),
                                  jsonString({program.sources[i].text, program.sources[i].size})));
  }
  std::vector<std::string> blocks;
  blocks.reserve(program.blocks.size());
  for (std::size_t i = 0; i < program.blocks.size(); ++i) {
    const auto [source, line, column] = program.sites[i];
    blocks.push_back(fmt::format(R"({{"label":{},"verb":"{}","source":{},"line":{},"column":{}}})",
                                 jsonString(program.blocks[i].label), program.blocks[i].verb,
                                 source, line, column));
  }
  return fmt::format("</script>\n<script type=\"application/json\" id=\"model\">\n"
                     "{{\"places\":{},\n\"sources\":[{}],\n\"blocks\":[{}]}}\n</script>\n{}",
                     program.settings.places(), fmt::join(sources, ",\n"), fmt::join(blocks, ",\n"),
                     pageAssets);
}

} // namespace gpssc::runtime
