#include "runtime/study/job.h"

#include "runtime/common/archive.h"

namespace gpssc::runtime {

void Job::transfer(Archive& archive) {
  archive(number, state);
}

void Measurement::transfer(Archive& archive) {
  archive(key, value, whenAbsent, number);
}

void JobResult::transfer(Archive& archive) {
  archive(job, ending.cause, ending.message, ending.explanation, ending.population, notes, reports,
          valuesShown, blockEntries, measurements, batchMeans, series, files, filesRead);
}

} // namespace gpssc::runtime
