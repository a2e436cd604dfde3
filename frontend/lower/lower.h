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

/// Gives each ordered LINK whose rank depends only on the transaction a number for that rank. Links
/// with the same rank get the same number, and the runtime can then index their chain.
void numberOrderings(Model& model);

/// Makes each comparison and truncation that a derivative may evaluate tell the integrator what it
/// decided, so that no step passes over a change of mind. No value changes.
void watchSwitches(Model& model);

/// Fills Model::observed. A figure is NAME=EXPRESSION, and its name may stand in the plots and in
/// later figures.
void lowerPlotsAndFigures(const std::vector<std::string>& plots,
                          const std::vector<std::string>& figures, Model& model,
                          Diagnostics& diagnostics);

/// Expressions that look at a run and must not change it: those, and the debugger's `when`.
enum class Observing : std::uint8_t { Model, ModelAndTransaction };

/// A Number. `origin` stands for a file's name in diagnostics. It is null once an
/// error has been reported.
Expr* lowerObserved(const std::string& origin, const std::string& text, Observing observing,
                    Model& model, Diagnostics& diagnostics);

} // namespace gpssc::frontend
