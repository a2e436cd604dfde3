// The runtime's description of a Model. Generated code carries the same tables as constants.
#pragma once

#include "frontend/model/model.h"
#include "runtime/core/program.h"

namespace gpssc::interpreter {

class ProgramTables {
public:
  /// The model must outlive it.
  explicit ProgramTables(const frontend::Model& model);
  ProgramTables(const ProgramTables&) = delete;
  ProgramTables& operator=(const ProgramTables&) = delete;

  const runtime::Program& program() const { return program_; }

private:
  std::deque<std::string> texts_;
  std::vector<runtime::SourceText> sources_;
  std::vector<const char*> plots_;
  std::vector<runtime::Site> sites_;
  std::vector<runtime::BlockInfo> blocks_;
  std::vector<runtime::NameInfo> names_;
  std::vector<runtime::Tunable> tunables_;
  std::vector<runtime::ProcedureInfo> procedures_;
  runtime::Program program_{};
};

} // namespace gpssc::interpreter
