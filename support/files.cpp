// What is the same on every system. The rest is in system/.
#include "support/files.h"

namespace gpssc {

void replaceFile(const std::filesystem::path& path, std::string_view contents) {
  Replacement replacement(path);
  replacement.write(contents);
  replacement.commit();
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

} // namespace gpssc
