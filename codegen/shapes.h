// Functions that differ only in their constants, and one function that can stand for them all.
#pragma once

#include "codegen/cpp_tree.h"
#include "support/vocabulary.h"

namespace gpssc::codegen {

/// The same for two bodies just if they differ only in their data.
std::string shapeOf(cpp::Body body);

struct SharedFunction {
  cpp::Body table; ///< Its type and its rows. It is empty if no table is needed.
  cpp::Body body;
};

/// `bodies` have one shape, and are those of `blocks`. The result finds its block's number in
/// `block`, and that block's row of the table in `rowOf`.
SharedFunction share(const std::string& name, std::vector<cpp::Body> bodies,
                     const std::vector<BlockNumber>& blocks);

} // namespace gpssc::codegen
