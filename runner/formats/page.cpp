#include "runner/formats/table_writer.h"

#include "runner/formats/escaping.h"

#include <nlohmann/json.hpp>

#include <filesystem>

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
  nlohmann::ordered_json model = {{"places", program.settings.places()},
                                  {"sources", nlohmann::json::array()},
                                  {"blocks", nlohmann::json::array()}};
  for (std::size_t i = 0; i < program.ownSourceCount; ++i) {
    const auto [path, text, size] = program.sources[i];
    // The page is for sending to others, who have no need of the author's folders.
    model["sources"].push_back({{"name", std::filesystem::path(path).filename().string()},
                                {"text", std::string(text, size)}});
  }
  for (std::size_t i = 0; i < program.blocks.size(); ++i) {
    const auto [source, line, column] = program.sites[i];
    model["blocks"].push_back({{"label", program.blocks[i].label},
                               {"verb", program.blocks[i].verb},
                               {"source", source},
                               {"line", line},
                               {"column", column}});
  }
  return "</script>\n<script type=\"application/json\" id=\"model\">\n" + jsonText(model) +
         "\n</script>\n" + pageAssets;
}

} // namespace gpssc::runtime
