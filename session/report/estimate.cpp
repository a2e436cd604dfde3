#include "session/report/estimate.h"

#include "support/archive.h"

namespace gpssc::runtime {

void FigureKey::transfer(Archive& archive) {
  archive(report, section, entity, detail, name);
}

void Estimate::transfer(Archive& archive) {
  archive(key, value.mean, value.halfWidth, deviation, count, absent, difference.mean,
          difference.halfWidth, correlation, isCorrelated);
}

void Series::Point::transfer(Archive& archive) {
  archive(time, value);
}

void Series::transfer(Archive& archive) {
  archive(expression, points, error);
}

} // namespace gpssc::runtime
