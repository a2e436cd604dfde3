// From the text of one file to its syntax tree. ANTLR's types go no further than this folder.
#pragma once

#include "frontend/parse/ast.h"
#include "frontend/source/diagnostics.h"
#include "support/vocabulary.h"

namespace gpssc::frontend {

/// For a Statement::joinedVerb.
void warnOfJoined(const ast::Word& verb, Diagnostics& diagnostics);

/// INCLUDE is left as a statement.
ast::Model parse(const Sources& sources, FileId file, const Settings& settings,
                 Diagnostics& diagnostics);

} // namespace gpssc::frontend
