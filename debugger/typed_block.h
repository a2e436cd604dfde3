// A block at the prompt, which GPSS World calls manual simulation: it exists only while the active
// transaction tries to enter it.
#pragma once

#include "interpreter/builder.h"

namespace gpssc::debugger {

/// The transaction then goes on to where it was going, unless the block sends it elsewhere. Throws
/// UsageError.
void enterTypedBlock(runtime::Simulation& sim, const frontend::Action& statement,
                     interpreter::Builder& builder);

} // namespace gpssc::debugger
