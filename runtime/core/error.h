// Error stops: how a simulation that does something illegal ends.
#pragma once

namespace gpssc::runtime {

/// Throws an ErrorStop with a printf-style message. Run control adds the block, the transaction
/// and the clock. Messages start in lower case and have no final stop.
[[noreturn, gnu::cold, gnu::format(printf, 1, 2)]] void fail(const char* format, ...);

} // namespace gpssc::runtime
