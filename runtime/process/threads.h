#pragma once

#include <functional>
#include <vector>

namespace gpssc::runtime {

/// Runs each task on a thread of its own, whose stack has room for the deepest nesting that a model
/// is allowed. When all have ended, it passes on the first exception.
void runOnLargeStacks(const std::vector<std::function<void()>>& tasks);

/// That this process may use.
int availableCores();

} // namespace gpssc::runtime
