#include "support/checksum.h"

#include <boost/crc.hpp>

namespace gpssc {

std::uint32_t checksum(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

} // namespace gpssc
