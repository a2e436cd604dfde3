// Warnings about a model that translates. They stay quiet wherever only a run could tell.
#pragma once

#include "frontend/model/model.h"
#include "frontend/source/diagnostics.h"

namespace gpssc::frontend {

/// Of labels, entities and names that would stop the run if it reached them.
void warnOfUndefined(const Model& model, Diagnostics& diagnostics);

/// Of what makes a model silently wrong.
void lint(const Model& model, Diagnostics& diagnostics);

} // namespace gpssc::frontend
