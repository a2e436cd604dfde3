#include "runtime/control/process.h"

#include "runtime/control/session.h"

#include <csignal>
#include <future>

#include <pthread.h>
#include <unistd.h>

namespace gpssc::runtime {
namespace {

/// It is only address space until it is used.
constexpr std::size_t stackSize = std::size_t{512} << 20;

} // namespace

void handleInterrupts() {
  std::signal(SIGINT, [](int /*signal*/) { _exit(Interrupted); });
}

void runOnLargeStack(const std::function<void()>& work) {
  using Task = std::packaged_task<void()>;
  Task task(work);
  const auto perform = [](void* argument) -> void* {
    (*static_cast<Task*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackSize);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, perform, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0)
    throw UsageError("cannot reserve 512 MB of address space for the stack");
  pthread_join(thread, nullptr);
  task.get_future().get();
}

RunResult runProgram(const Program& program, Engine& engine, const RunOptions& options,
                     std::FILE* output) {
  RunResult result{};
  runOnLargeStack([&] {
    Session session(program, engine, options, output);
    result.status = session.run();
    result.blockEntries = session.blockEntries();
  });
  return result;
}

} // namespace gpssc::runtime
