// A set of entities, as far as the text of a model can tell.
#pragma once

#include "frontend/model/model.h"

#include <set>

namespace gpssc::frontend {

class EntitySet {
public:
  explicit EntitySet(const Model& model) : model_(model) {}

  /// `key` is an entity, or an Integer that numbers one.
  void add(const Expr& key);
  void add(NameId name);

  /// False only if `key` is surely not in the set.
  bool mayContain(const Expr& key) const;

  /// "; did you mean X?", or nothing.
  std::string hintFor(const Expr& key) const;

  /// A blank and the name or number that `key` was written with; nothing if it is computed.
  std::string spell(const Expr& key) const;

private:
  const Model& model_;
  std::set<NameId> names_;
  std::set<double> numbers_;
  bool hasNamesWithNumbers_ = false; ///< By EQU, which -D or a later EQU may change.
  bool hasComputed_ = false;
};

} // namespace gpssc::frontend
