#include "runtime/control/session.h"
#include "runtime/core/value_text.h"
#include "runtime/library/procedures.h"

namespace gpssc::runtime::library {

double openStream(Simulation& sim, std::int64_t stream, const Value& name) {
  return sim.session.dataStreams().open(stream, toText(name));
}

double closeStream(Simulation& sim, std::int64_t stream) {
  return sim.session.dataStreams().close(stream);
}

Value readStream(Simulation& sim, std::int64_t stream) {
  DataStreams& streams = sim.session.dataStreams();
  const std::optional<std::string> line = streams.read(stream);
  return line ? fromText(*line, streams.originOfLastRead(stream)) : fromText("");
}

double writeStream(Simulation& sim, std::int64_t stream, const Value& line) {
  return sim.session.dataStreams().write(stream, toText(line), true);
}

double seekStream(Simulation& sim, std::int64_t stream, std::int64_t line) {
  return static_cast<double>(sim.session.dataStreams().seek(stream, line));
}

} // namespace gpssc::runtime::library
