#pragma once

#include "frontend/model/model.h"

namespace gpssc::frontend {

/// Gives each ordered LINK whose rank depends only on the transaction a number for that rank. Links
/// with the same rank get the same number, and the runtime can then index their chain.
void numberOrderings(Model& model);

} // namespace gpssc::frontend
