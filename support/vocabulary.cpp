#include "support/vocabulary.h"

namespace gpssc {
namespace {

struct KindInfo {
  const char* noun;
  bool needsDefinition;
};

constexpr KindInfo kinds[] = {
#define ENTITY(kind, noun, needsDefinition) {noun, needsDefinition},
#include "support/entities.def"
};

} // namespace

const char* describe(EntityKind kind) {
  return kinds[static_cast<int>(kind)].noun;
}

bool needsDefinition(EntityKind kind) {
  return kinds[static_cast<int>(kind)].needsDefinition;
}

} // namespace gpssc
