// The results of an experiment, as a model collects them in a result matrix.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace gpssc::runtime {

struct Observations {
  std::vector<std::int64_t> shape;
  /// In row-major order: the last index runs fastest. An UNSPECIFIED element has no value.
  std::vector<std::optional<double>> cells;
};

} // namespace gpssc::runtime
