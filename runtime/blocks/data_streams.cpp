#include "runtime/blocks/data_streams.h"

#include "runtime/control/session.h"
#include "runtime/core/parameters.h"
#include "runtime/core/value_text.h"

namespace gpssc::runtime::blocks {

Step open(Entry e, const Value& name, std::int64_t stream, Exit failed) {
  return e.sim.session.dataStreams().open(stream, toText(name)) != 0 ? e.take(failed) : e.next();
}

Step close(Entry e, std::int64_t stream, Deferred<std::int64_t> codeParameter, Exit failed) {
  const int code = e.sim.session.dataStreams().close(stream);
  if (codeParameter)
    setParameterOfAny(e.sim, e.x, codeParameter(e.sim), e.sim.whole(code));
  return code != 0 ? e.take(failed) : e.next();
}

Step read(Entry e, const Parameter& line, std::int64_t stream, Exit failed) {
  const auto text = e.sim.session.dataStreams().read(stream);
  if (!text)
    return e.take(failed);
  setParameter(e.sim, e.x, line,
               fromText(*text, e.sim.session.dataStreams().originOfLastRead(stream)));
  return e.next();
}

Step write(Entry e, const Value& line, std::int64_t stream, Exit failed, Keyword insertion) {
  const int code =
      e.sim.session.dataStreams().write(stream, toText(line), insertion != Keyword::OFF);
  return code != 0 ? e.take(failed) : e.next();
}

Step seek(Entry e, std::int64_t line, std::int64_t stream) {
  e.sim.session.dataStreams().seek(stream, line);
  return e.next();
}

} // namespace gpssc::runtime::blocks
