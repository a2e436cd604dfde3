// What gpssc can find wrong with a model. Built executables give some of the warnings.
#pragma once

#include <cstdint>

namespace gpssc {

enum class Problem : std::uint8_t {
#define ERROR(id, name, entry) id,
#define WARNING ERROR
#define RUN_WARNING ERROR
#include "support/problems.def"
};

} // namespace gpssc
