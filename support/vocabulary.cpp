#include "support/vocabulary.h"

#include <array>

namespace gpssc {

const char* describe(EntityKind kind) {
  static constexpr std::array<const char*, entityKindCount> nouns = {
      "facility",         "storage",       "queue",
      "user chain",       "table",         "savevalue",
      "logic switch",     "matrix",        "transaction group",
      "numeric group",    "function",      "variable",
      "boolean variable", "random stream", "parameter"};
  return nouns[static_cast<int>(kind)];
}

bool needsDefinition(EntityKind kind) {
  using enum EntityKind;
  return kind == Storage || kind == Table || kind == Matrix || kind == Function ||
         kind == Variable || kind == BooleanVariable;
}

} // namespace gpssc
