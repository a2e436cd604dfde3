#include "frontend/check/entity_set.h"

#include "support/suggestion.h"

namespace gpssc::frontend {
namespace {

/// A name, a constant, or neither if it is computed.
std::variant<std::monostate, NameId, double> identify(const Expr& key) {
  if (const auto* entity = key.as<EntityRef>(); entity != nullptr && entity->name != noName)
    return entity->name;
  if (const auto* name = key.as<NameId>())
    return *name;
  if (const auto* constant = key.as<Constant>())
    return constant->value;
  const bool isTransparent =
      key.as<EntityRef>() != nullptr || key.asCall(Op::toInteger) != nullptr ||
      key.asCall(Op::toNumber) != nullptr || key.asCall(Op::numberedName) != nullptr;
  if (isTransparent)
    return identify(*key.children()[0]);
  return {};
}

} // namespace

void EntitySet::add(NameId name) {
  names_.insert(name);
  hasNamesWithNumbers_ |= !model_.name(name).hasOwnNumber();
}

void EntitySet::add(const Expr& key) {
  std::visit(Overloaded{[&](NameId name) { add(name); },
                        [&](double number) { numbers_.insert(number); },
                        [&](std::monostate /*computed*/) { hasComputed_ = true; }},
             identify(key));
}

bool EntitySet::mayContain(const Expr& key) const {
  const bool isEmpty = names_.empty() && numbers_.empty();
  return hasComputed_ ||
         std::visit(Overloaded{[&](NameId name) {
                                 return names_.contains(name) ||
                                        (!model_.name(name).hasOwnNumber() &&
                                         (hasNamesWithNumbers_ || !numbers_.empty()));
                               },
                               [&](double number) {
                                 return numbers_.contains(number) || hasNamesWithNumbers_ ||
                                        (number >= firstSystemNumber && !names_.empty());
                               },
                               [&](std::monostate /*computed*/) { return !isEmpty; }},
                    identify(key));
}

std::string EntitySet::spell(const Expr& key) const {
  return std::visit(
      Overloaded{[&](NameId name) { return ' ' + model_.name(name).text; },
                 [](double number) { return ' ' + std::to_string(static_cast<long>(number)); },
                 [](std::monostate /*computed*/) { return std::string(); }},
      identify(key));
}

std::string EntitySet::hintFor(const Expr& key) const {
  const auto identity = identify(key);
  const NameId* name = std::get_if<NameId>(&identity);
  if (name == nullptr)
    return "";
  Suggestion suggestion(model_.name(*name).text);
  for (const NameId member : names_)
    suggestion.consider(model_.name(member).text);
  return suggestion.hint();
}

} // namespace gpssc::frontend
