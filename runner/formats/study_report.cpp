#include "runner/formats/study_report.h"

#include "support/archive.h"

namespace gpssc::runtime {

void Failure::transfer(Archive& archive) {
  archive(point, replication, message, options);
  archive.since(2, isOverloaded);
}

} // namespace gpssc::runtime
