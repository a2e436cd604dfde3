#include "runtime/process/threads.h"

#include "support/usage_error.h"

#include <future>

#include <pthread.h>
#include <sched.h>

namespace gpssc::runtime {
namespace {

/// It is only address space until it is used.
constexpr std::size_t stackSize = std::size_t{512} << 20;

} // namespace

void runOnLargeStacks(const std::vector<std::function<void()>>& tasks) {
  using Task = std::packaged_task<void()>;
  const auto perform = [](void* task) -> void* {
    (*static_cast<Task*>(task))();
    return nullptr;
  };
  std::vector<Task> packaged(tasks.begin(), tasks.end());
  std::vector<pthread_t> threads;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackSize);
  for (Task& task : packaged) {
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, perform, &task) != 0)
      break;
    threads.push_back(thread);
  }
  pthread_attr_destroy(&attributes);

  for (const pthread_t thread : threads)
    pthread_join(thread, nullptr);
  if (threads.empty())
    throw UsageError("cannot reserve 512 MB of address space for the stack");
  for (std::size_t i = 0; i < threads.size(); ++i)
    packaged[i].get_future().get();
  // With too few threads, the tasks take turns.
  if (threads.size() < tasks.size())
    runOnLargeStacks({tasks.begin() + std::ssize(threads), tasks.end()});
}

int availableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

} // namespace gpssc::runtime
