// gpssc debug: a model's own commands, and then more from standard input.
#pragma once

#include "frontend/input/loader.h"
#include "frontend/model/model.h"
#include "runner/run_options.h"

namespace gpssc::debugger {

/// The model must not be specialised, because a typed command can do anything. Throws UsageError.
runtime::ExitStatus debug(const frontend::Model& model, const frontend::InputOptions& input,
                          const runtime::RunOptions& options);

} // namespace gpssc::debugger
