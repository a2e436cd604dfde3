#include "tools/gpssc/native/compile.h"

#include "runner/hosting/limits.h"

namespace gpssc::driver {

codegen::Executable buildUnlessInterrupted(const frontend::Model& model, codegen::Target target,
                                           codegen::Caching caching) {
  const runtime::Limits limits({});
  const auto checkInterrupt = [&] {
    if (limits.reached() == runtime::Cause::Interrupt)
      throw runtime::Halt{runtime::Cause::Interrupt};
  };
  try {
    codegen::Executable executable = codegen::build(model, target, caching);
    checkInterrupt();
    return executable;
  } catch (const codegen::BuildError&) {
    checkInterrupt();
    throw;
  }
}

std::string compile(const frontend::Model& model, codegen::Target target) {
  return buildUnlessInterrupted(model, target, codegen::Caching::Use).contents();
}

std::string describeCompiler() {
  return codegen::describeToolchain();
}

} // namespace gpssc::driver
