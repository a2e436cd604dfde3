// The runtime's description of a Model.
#pragma once

#include "frontend/model/model.h"
#include "support/program.h"

#include <memory>

namespace gpssc::frontend {

class ProgramTables {
public:
  /// The model must outlive it.
  explicit ProgramTables(const Model& model);

  const Program& program() const { return program_; }

private:
  template <class Range, class MakeRow>
  auto tableOf(const Range& range, MakeRow makeRow);

  std::vector<std::shared_ptr<const void>> tables_;
  Program program_;
};

} // namespace gpssc::frontend
