#include "runtime/core/value_text.h"
#include "runtime/library/plus.h"
#include "runtime/library/procedures.h"
#include "runtime/library/strings.h"

namespace gpssc::runtime::library {

Value align(const Value& insert, const Value& source, std::int64_t offset) {
  return fromText(strings::align(toText(insert), toText(source), offset));
}

Value place(const Value& insert, const Value& source, std::int64_t offset) {
  return fromText(strings::place(toText(insert), toText(source), offset));
}

Value catenate(const Value& first, const Value& second) {
  return fromText(strings::catenate(toText(first), toText(second)));
}

Value polyCatenate(Span<Value> parts) {
  std::string whole;
  for (const Value& part : parts)
    whole = strings::catenate(whole, toText(part));
  return fromText(whole);
}

Value copies(const Value& source, std::int64_t count) {
  return fromText(strings::copies(toText(source), count));
}

Value datatype(const Value& datum) {
  if (!datum.isSpecified())
    return fromText("UNSPECIFIED");
  if (datum.isString())
    return fromText("STRING");
  return fromText(datum.isInteger() ? "INTEGER" : "REAL");
}

double find(const Value& wanted, const Value& source) {
  return static_cast<double>(strings::find(toText(wanted), toText(source)));
}

Value left(const Value& source, std::int64_t count) {
  return fromText(strings::left(toText(source), count));
}

Value right(const Value& source, std::int64_t count) {
  return fromText(strings::right(toText(source), count));
}

Value substring(const Value& source, std::int64_t offset, std::int64_t count) {
  return fromText(strings::substring(toText(source), offset, count));
}

double length(const Value& source) {
  return static_cast<double>(strings::length(toText(source)));
}

Value lowercase(const Value& source) {
  return fromText(strings::lowercase(toText(source)));
}

Value uppercase(const Value& source) {
  return fromText(strings::uppercase(toText(source)));
}

Value string(const Value& datum) {
  return fromText(toText(datum));
}

double stringCompare(const Value& first, const Value& second) {
  return static_cast<double>(strings::compare(toText(first), toText(second)));
}

Value trim(const Value& source) {
  return fromText(strings::trim(toText(source)));
}

Value word(const Value& source, std::int64_t number) {
  return fromText(strings::word(toText(source), number));
}

} // namespace gpssc::runtime::library
