#include "frontend/check/checks.h"
#include "frontend/check/entity_set.h"
#include "frontend/language/lookalikes.h"
#include "support/suggestion.h"
#include "support/text.h"

#include <ranges>
#include <unordered_set>

namespace gpssc::frontend {
namespace {

/// A misspelt mode, as in `TRANSFER BOHT` or `LINK Line,FIF0`, is read as a name.
std::string modeHint(const std::string& word) {
  Suggestion suggestion(word);
  for (const Form& form : allForms())
    for (const Operand& operand : form.operands)
      if (operand.selectsForm)
        for (const auto mode : std::views::split(operand.words, ' '))
          suggestion.consider({mode.begin(), mode.end()});
  return suggestion.hint();
}

/// As in `TERMINATE the end`, where a comment with no semicolon has become an operand.
bool startsProse(std::string_view line, std::size_t column) {
  constexpr std::string_view blanks = " \t";
  const std::size_t start = byteOffset(line, column - 1);
  const std::size_t end = line.find_first_of(" \t,;()", start);
  const std::size_t next = line.find_first_not_of(blanks, end);
  return next != line.npos && next > end && line.find_first_of(",(") > start &&
         (isAsciiLetter(line[next]) || firstCharacter(line.substr(next)).code > 0x7f);
}

class UndefinedCheck {
public:
  UndefinedCheck(const Model& model, Diagnostics& diagnostics)
      : model_(model), diagnostics_(diagnostics), defined_(entityKindCount, EntitySet(model)),
        mayHaveValue_(model.names.size()) {}

  void run() {
    for (std::size_t i = 0; i < model_.allCommandCount(); ++i) {
      const Action& command = model_.command(i);
      if (const auto kind = command.form->definedKind(); kind)
        if (const auto label = command.label())
          defined_[static_cast<std::size_t>(*kind)].add(*label);
      if (const Expr* name = command.argument(Role::MatrixName))
        bareInitials_.insert(name);
    }
    model_.walkAll([&](const Expr& expr) { noteNumbering(expr); });
    model_.walkAll([&](const Expr& expr) {
      if (!diagnostics_.isFull())
        check(expr);
    });
  }

private:
  static std::optional<NameId> nameIn(const Expr& expr, Op read) {
    if (expr.asCall(read) == nullptr)
      return std::nullopt;
    return *expr.children()[0]->as<NameId>();
  }

  /// Naming an entity gives a name a value too.
  void noteNumbering(const Expr& expr) {
    const auto* entity = expr.as<EntityRef>();
    for (const NameId name :
         {nameIn(expr, Op::numberedName).value_or(noName), nameIn(expr, Op::claim).value_or(noName),
          entity != nullptr ? entity->name : noName})
      if (name != noName)
        mayHaveValue_[static_cast<std::size_t>(name)] = true;
  }

  template <class Filter>
  std::string hintFor(NameId id, Filter isCandidate) const {
    const std::string& text = model_.name(id).text;
    if (const std::string latin = latinised(text); latin != text && snaInWord(latin) != nullptr)
      return "; it has a Cyrillic letter, so it is not the SNA " + latin;
    Suggestion suggestion(text);
    for (const Name& name : model_.names)
      if (isCandidate(name))
        suggestion.consider(name.text);
    return suggestion.hint();
  }

  void check(const Expr& expr) {
    if (const auto label = nameIn(expr, Op::locationName);
        label && !model_.name(*label).isGivenValue())
      diagnostics_.report(Problem::UndefinedLabel, expr.location,
                          "no block has the label " + model_.name(*label).text +
                              hintFor(*label, [](const Name& name) { return name.location != 0; }));
    if (const auto* entity = expr.as<EntityRef>())
      checkSnaAsName(*entity);
    if (model_.translatesAtRunTime)
      return;
    if (const auto name = nameIn(expr, Op::valuedName);
        name && !model_.name(*name).isGivenValue() &&
        !mayHaveValue_[static_cast<std::size_t>(*name)])
      diagnostics_.report(Problem::UndefinedName, expr.location,
                          "nothing gives " + model_.name(*name).text + " a value" +
                              valueHint(*name, expr.location));
    if (const auto* entity = expr.as<EntityRef>();
        entity != nullptr && needsDefinition(entity->kind))
      checkDefined(expr, entity->kind);
  }

  void checkDefined(const Expr& expr, EntityKind kind) {
    const EntitySet& defined = defined_[static_cast<std::size_t>(kind)];
    if (defined.mayContain(expr) || expr.location.line == 0)
      return;
    std::string hint = defined.hintFor(expr);
    const bool isNumber =
        expr.children().size() == 1 && expr.children()[0]->as<Constant>() != nullptr;
    if (isNumber && kind == EntityKind::Function)
      hint = "; if a decimal comma made this an operand, write a point";
    if (hint.empty() && bareInitials_.contains(&expr))
      hint = "; a savevalue needs X$ before its name";
    diagnostics_.report(Problem::UndefinedEntity, expr.location,
                        describe(kind) + defined.spell(expr) + " is not defined" + hint);
  }

  /// As in QUEUE Q1, which joins the queue whose number is the length of queue 1, or SEIZE M1.
  static bool looksLikeName(const Call& sna, EntityKind named) {
    if (sna.op == Op::snaM1 || sna.op == Op::snaC1)
      return named != EntityKind::Savevalue; // A savevalue for each time is a way to keep a log.
    if (sna.op != Op::snaQ && sna.op != Op::snaF && sna.op != Op::snaS && sna.op != Op::snaCH)
      return false;
    const EntityRef& read = *sna.arguments[0]->as<EntityRef>();
    return read.kind == named && read.number != nullptr && read.number->as<Constant>() != nullptr;
  }

  void checkSnaAsName(const EntityRef& entity) {
    if (entity.number == nullptr || entity.number->asCall(Op::toInteger) == nullptr)
      return;
    const Expr& sna = *entity.number->children()[0];
    if (sna.as<Call>() != nullptr && looksLikeName(*sna.as<Call>(), entity.kind))
      diagnostics_.report(Problem::SnaAsName, sna.location,
                          std::string("this is an SNA, not a name: its value is used as the number "
                                      "of the ") +
                              describe(entity.kind));
  }

  std::string valueHint(NameId name, Location location) const {
    std::string hint = hintFor(name, [](const Name& other) { return other.isGivenValue(); });
    if (hint.empty())
      hint = modeHint(model_.name(name).text);
    if (hint.empty() && startsProse(model_.sources.lineAt(location), location.column))
      hint = "; if this starts a comment, put a semicolon before it";
    return hint;
  }

  const Model& model_;
  Diagnostics& diagnostics_;
  std::vector<EntitySet> defined_;               ///< By kind.
  std::vector<bool> mayHaveValue_;               ///< By name.
  std::unordered_set<const Expr*> bareInitials_; ///< The matrix of each `INITIAL Name`.
};

} // namespace

void warnOfUndefined(const Model& model, Diagnostics& diagnostics) {
  UndefinedCheck(model, diagnostics).run();
}

} // namespace gpssc::frontend
