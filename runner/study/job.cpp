#include "runner/study/job.h"

#include "support/archive.h"

namespace gpssc::runtime {

void Job::transfer(Archive& archive) {
  archive(number, state, isHopeless);
}

void Measurement::transfer(Archive& archive) {
  archive(key, value, whenAbsent, number);
  archive.since(2, isNewInVersion2);
}

void JobResult::transfer(Archive& archive) {
  archive(job, ending.cause, ending.message, ending.explanation);
  if (archive.version() < 2)
    archive.pass(0); // A count of transactions.
  archive(notes, reports, valuesShown, blockEntries, measurements, batchMeans, series, files,
          filesRead);
  archive.since(2, isOverloaded, growing, warnings);
}

} // namespace gpssc::runtime
