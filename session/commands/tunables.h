// What -D and --sweep can set. Each function throws UsageError.
#pragma once

#include "runtime/base/value.h"
#include "support/program.h"

#include <string>
#include <vector>

namespace gpssc::runtime {

/// Its index in Program::tunables. `option` is for the message.
std::size_t findTunable(const Program& program, const std::string& option,
                        const std::string& written);

/// As it is written when the bare name would be ambiguous.
std::string qualifiedName(const TunableInfo& tunable);

Value parseTunedValue(const Program& program, const std::string& option, std::size_t index,
                      std::string_view text);

/// The value that some NAME=VALUE gives each of the program's tunables, or UNSPECIFIED.
std::vector<Value> tunedValues(const Program& program, const std::vector<std::string>& definitions);

} // namespace gpssc::runtime
