// From the syntax tree to the Model.
#pragma once

#include "frontend/model/model.h"
#include "frontend/parse/ast.h"
#include "frontend/source/diagnostics.h"

#include <functional>

namespace gpssc::frontend {

/// Parses the constant text of a DoCommand, which stands at a location.
using CommandParser = std::function<ast::Model(const std::string& text, Location location)>;

void lower(const ast::Model& source, const CommandParser& parseCommands, Model& model,
           Diagnostics& diagnostics);

/// For a DoCommand during a run: adds its commands to a model that has only the names, the number
/// of blocks and the headings of the procedures of the one that is running. If it `takesBlocks`,
/// they stand among the commands.
void lowerCommands(const ast::Model& source, const std::string& origin, bool takesBlocks,
                   Model& model, Diagnostics& diagnostics);

} // namespace gpssc::frontend
