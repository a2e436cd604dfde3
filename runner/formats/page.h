// The HTML report. It is the JSON results, the model's text, and a script that draws both. The
// files in page/ and the chart library are compiled in, so the page needs nothing else.
#pragma once

#include "support/program.h"

#include <string>

namespace gpssc::runtime {

const char* pageBeforeResults();
std::string pageAfterResults(const Program& program);

/// The style and the scripts, which the build makes from page/.
extern const char* const pageAssets;

} // namespace gpssc::runtime
