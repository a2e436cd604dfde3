#include "runtime/scheduler/names.h"

#include "runtime/base/value_text.h"

namespace gpssc::runtime {

Names::Names(const Program& program, const Evaluation& evaluation)
    : features_(program.features), evaluation_(evaluation) {
  for (const NameInfo& info : program.names)
    if (const NameId id = add(info.text); info.location != 0)
      (*this)[id] = Value::whole(info.location, features_);
  for (const ProcedureInfo& procedure : program.procedures)
    numbered(procedure.name);
}

NameId Names::add(const char* spelling) {
  records_.push({fromText(spelling), 0});
  values_.push({});
  return static_cast<NameId>(size() - 1);
}

void Names::setSystemNumber(NameId id, std::int64_t number) {
  records_[static_cast<std::size_t>(id)].systemNumber = number;
  if (number != 0)
    (owners_.find(number) != nullptr ? *owners_.find(number) : owners_.add(number, id)) = id;
}

NameId Names::ownerOf(std::int64_t number) const {
  const NameId* owner = number >= firstSystemNumber ? owners_.find(number) : nullptr;
  return owner != nullptr ? *owner : noName;
}

void Names::giveSystemNumber(NameId id) {
  if (evaluation_.isPeeking)
    fail("{} has no value yet", spelling(id));
  setSystemNumber(id, nextSystemNumber);
  (*this)[id] = Value::whole(static_cast<double>(nextSystemNumber++), features_);
}

} // namespace gpssc::runtime
