// A temporary directory for a test that needs real files.
#pragma once

#include "support/files.h"

#include <fstream>
#include <sstream>
#include <string>

namespace gpssc {

class ScratchFiles : public ScratchDirectory {
public:
  void write(const std::string& name, const std::string& contents) const {
    std::filesystem::create_directories((*this / name).parent_path());
    std::ofstream(*this / name, std::ios::binary) << contents;
  }

  std::string read(const std::string& name) const {
    std::ostringstream contents;
    contents << std::ifstream(*this / name, std::ios::binary).rdbuf();
    return contents.str();
  }
};

} // namespace gpssc
