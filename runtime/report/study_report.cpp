#include "runtime/report/study_report.h"

#include "runtime/checkpoint/archive.h"

namespace gpssc::runtime {

void Failure::transfer(Archive& archive) {
  archive(point, replication, message, options);
}

} // namespace gpssc::runtime
