// The man page and the shell completion, made from the command line's own definition.
#pragma once

#include <string>

namespace CLI {
class App;
} // namespace CLI

namespace gpssc::driver {

std::string manPage(const CLI::App& app);
std::string bashCompletion(const CLI::App& app);

} // namespace gpssc::driver
