#include "runtime/base/error.h"

#include "runtime/base/error_stop.h"

#include <fmt/args.h>
#include <fmt/format.h>

namespace gpssc::runtime {
namespace {

std::string unnamed(About subject) {
  return std::string("the ") + describe(subject.kind);
}

} // namespace

void failWith(const char* format, Span<Detail> details) {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  About subject;
  for (const Detail& detail : details) {
    if (detail.type == Detail::Type::Whole)
      arguments.push_back(detail.whole);
    else if (detail.type == Detail::Type::Real)
      arguments.push_back(detail.real);
    else if (detail.type == Detail::Type::Text)
      arguments.push_back(std::string(detail.text.begin(), detail.text.end()));
    else
      arguments.push_back(unnamed(subject = detail.subject));
  }
  throw ErrorStop(fmt::vformat(format, arguments), subject);
}

void refusePeek(const char* effect) {
  throw CannotPeek(std::string("it ") + effect);
}

std::string ErrorStop::naming(const std::string& name) const {
  std::string message = what();
  const std::string noun = unnamed(subject);
  return message.replace(message.find(noun), noun.size(), describe(subject.kind) + (' ' + name));
}

} // namespace gpssc::runtime
