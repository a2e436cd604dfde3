// The Model as text, for `emit --stage model`.
#pragma once

#include "frontend/model/model.h"

namespace gpssc::frontend {

std::string print(const Model& model);

/// The names of the features in `features`.
std::vector<std::string_view> namesOf(Features features);

/// As C++ spells the entity's type.
std::string_view typeNameOf(EntityKind kind);

} // namespace gpssc::frontend
