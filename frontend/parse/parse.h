// From the text of one file to its syntax tree. ANTLR's types go no further than this folder.
#pragma once

#include "frontend/parse/ast.h"
#include "frontend/source/diagnostics.h"

namespace gpssc::frontend {

/// With `starMultiplies`, * and # swap their meanings. INCLUDE is left as a statement.
ast::Model parse(const Sources& sources, FileId file, bool starMultiplies,
                 Diagnostics& diagnostics);

} // namespace gpssc::frontend
