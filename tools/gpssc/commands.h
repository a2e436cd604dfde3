// What each of the driver's commands does. They throw on bad usage or a bad environment.
#pragma once

#include "frontend/translate.h"
#include "runtime/control/run_options.h"

namespace gpssc::driver {

using frontend::ModelOptions;
using runtime::ExitStatus;
using runtime::RunOptions;

ExitStatus run(const ModelOptions& source, const RunOptions& options, bool interpreted);
ExitStatus build(const ModelOptions& source, const std::string& output);
ExitStatus emit(const ModelOptions& source, const std::string& stage);
ExitStatus check(ModelOptions source, const std::vector<std::string>& paths);
ExitStatus compare(const ModelOptions& source, const RunOptions& options);

/// Writes any diagnostics to standard error.
std::unique_ptr<frontend::Translation> translateAloud(const ModelOptions& source);

void printError(const std::string& message);

} // namespace gpssc::driver
