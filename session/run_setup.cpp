#include "session/run_setup.h"

#include <limits>

namespace gpssc::runtime {

std::vector<RunSetup::Fact> RunSetup::facts() const {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const Generator generator = random.generator;
  std::vector<Fact> all = {{"rng", none,
                            generator == Generator::Modern  ? "modern"
                            : generator == Generator::World ? "world"
                                                            : "auto"}};
  if (generator == Generator::Modern)
    all.push_back({"seed", none, std::to_string(random.seed)});
  if (batches != 0)
    all.push_back({"batches", static_cast<double>(batches), {}});
  if (warmup)
    all.push_back({"warmup", *warmup, {}});
  if (until)
    all.push_back({"until", *until, {}});
  for (const auto& load : loads)
    all.push_back({"load", none, std::filesystem::path(load->file).filename().string()});
  for (const std::string& definition : definitions)
    all.push_back({"definition", none, definition});
  return all;
}

} // namespace gpssc::runtime
