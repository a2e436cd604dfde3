#include "runner/platform/platform.h"

namespace gpssc::runtime {

void runOnLargeStacks(const std::vector<std::function<void()>>& tasks) {
  std::vector<std::exception_ptr> errors(tasks.size());
  std::vector<std::function<void()>> guarded(tasks.size());
  std::vector<std::function<void()>> joins;
  for (std::size_t i = 0; i == joins.size() && i < tasks.size(); ++i) {
    guarded[i] = [&, i] {
      try {
        tasks[i]();
      } catch (...) {
        errors[i] = std::current_exception();
      }
    };
    if (std::function<void()> join = startOnLargeStack(guarded[i]))
      joins.push_back(std::move(join));
  }
  for (const std::function<void()>& join : joins)
    join();

  if (joins.empty())
    throw UsageError("cannot reserve 512 MB of address space for the stack");
  for (const std::exception_ptr& error : errors)
    if (error)
      std::rethrow_exception(error);
  // With too few threads, the tasks take turns.
  if (joins.size() < tasks.size())
    runOnLargeStacks({tasks.begin() + std::ssize(joins), tasks.end()});
}

} // namespace gpssc::runtime
