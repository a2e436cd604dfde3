#include "runner/platform/platform.h"
#include "tools/gpssc/invocation.h"
#include "tools/gpssc/joined.h"

int main(int argc, char** argv) try {
  using namespace gpssc;
  namespace fs = std::filesystem;
  std::vector<std::string> line = runtime::beginProcess(argc, argv);
  if (const auto status = runtime::isWindows ? driver::runJoinedModel(line) : std::nullopt)
    return runtime::exitWith(*status);

  // A model that is dropped on the program is run in its own folder.
  if (line.size() == 2 && runtime::hasOwnWindow() && fs::is_regular_file(line[1])) {
    fs::current_path(fs::absolute(line[1]).parent_path());
    line = {line[0], "run", fs::path(line[1]).filename().string()};
  }
  return runtime::exitWith(driver::perform(line));
} catch (const std::exception& error) {
  gpssc::driver::printError(error.what());
  return gpssc::runtime::BadUsage;
}
