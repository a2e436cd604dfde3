// mm1.gps written by hand, as the yardstick for the compiled model.
//
// It makes the same draws in the same order and keeps the same statistics, so it prints the figures
// of the model's FACILITY and QUEUE rows. It uses all that is known of this one system: at most two
// events are pending, ties need no shuffle, and no statistic needs a record for each customer.
#include "runtime/random/randomness.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace {

constexpr double meanInterarrival = 1 / 0.9;
constexpr double meanService = 1;
constexpr double never = std::numeric_limits<double>::infinity();

/// A content and its integral over time.
struct Level {
  long content = 0;
  long entries = 0;
  double leavingLessEntering = 0;

  void enter(double now) {
    ++content;
    ++entries;
    leavingLessEntering -= now;
  }
  void leave(double now) {
    --content;
    leavingLessEntering += now;
  }
  double area(double now) const { return leavingLessEntering + static_cast<double>(content) * now; }
};

struct Statistics {
  double endTime = 0;
  Level teller;
  Level line;
  long longestLine = 0;
  long servedAtOnce = 0;
};

Statistics simulate(long customers) {
  gpssc::runtime::Randomness randomness{{gpssc::runtime::Generator::World}};
  gpssc::runtime::Stream stream(1, randomness);
  Level teller;
  Level line;
  long longestLine = 0;
  long servedAtOnce = 0;
  double arrival = meanInterarrival * stream.unitExponential();
  double departure = never;

  for (;;) {
    const double now = std::min(arrival, departure);
    if (arrival < departure) {
      arrival = now + meanInterarrival * stream.unitExponential();
      line.enter(now);
      longestLine = std::max(longestLine, line.content);
      if (teller.content != 0)
        continue;
      ++servedAtOnce;
      teller.enter(now);
    } else {
      teller.leave(now);
      if (line.content != 0)
        teller.enter(now);
      if (--customers == 0)
        return {now, teller, line, longestLine, servedAtOnce};
      if (line.content == 0) {
        departure = never;
        continue;
      }
    }
    line.leave(now);
    departure = now + meanService * stream.unitExponential();
  }
}

double per(double total, long count) {
  return count != 0 ? total / static_cast<double>(count) : 0;
}

void print(const Statistics& statistics) {
  const auto& [endTime, teller, line, longestLine, servedAtOnce] = statistics;
  const double busy = teller.area(endTime);
  const double waited = line.area(endTime);
  std::printf("END TIME %.3f\n", endTime);
  std::printf("TELLER %ld %.3f %.3f\n", teller.entries, busy / endTime, per(busy, teller.entries));
  std::printf("LINE %ld %ld %ld %ld %.3f %.3f %.3f\n", longestLine, line.content, line.entries,
              servedAtOnce, waited / endTime, per(waited, line.entries),
              per(waited, line.entries - servedAtOnce));
}

} // namespace

int main(int argc, char** argv) {
  const long customers = argc == 2 ? std::strtol(argv[1], nullptr, 10) : 0;
  if (customers <= 0) {
    std::fputs("usage: mm1_baseline CUSTOMERS\n", stderr);
    return 2;
  }
  print(simulate(customers));
}
