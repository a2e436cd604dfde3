#include "codegen/writers.h"

namespace gpssc::codegen {
namespace {

using frontend::Statement;

using cpp::Body;

class ProcedureWriter {
public:
  ProcedureWriter(Unit& unit, std::size_t index)
      : unit_(unit), procedure_(unit.model.procedures[index]),
        exprs_(unit, unit.procedureFunction(index), false, &procedure_) {}

  Body write() {
    Body body = at(procedure_.site);
    for (std::size_t i = procedure_.arity; i < procedure_.locals.size(); ++i) {
      if (const frontend::Expr* extents = procedure_.locals[i].extents) {
        const cpp::Term matrix =
            cpp::call(localName(procedure_, i), {"sim.pacer", exprs_.write(*extents)});
        body.append(exprs_.takePrelude()).simple("Matrix ", matrix);
      } else {
        body.simple(
            fmt::format("{} {}{{}}", cppType(procedure_.locals[i].type), localName(procedure_, i)));
      }
    }
    body.append(write(procedure_.body)).returns("sim.whole(0)");
    return Body().scope(
        fmt::format("return library::invoke(sim, [&] {}() -> Value", unit_.hotAttributes),
        std::move(body), ");");
  }

private:
  std::string label(std::size_t index) const { return identifier(procedure_.labels[index], index); }

  static Body at(SiteId site, const std::string& comment = "") {
    return Body().simple("sim.procedureSite = ", std::to_string(site), comment);
  }

  /// C++ lets no goto pass a constant that is still in scope, so where there are labels each
  /// statement gets a scope of its own.
  template <class Use>
  Body scoped(const Statement& statement, Use use) {
    const cpp::Term value = exprs_.write(*statement.expr);
    Body body = at(statement.site, unit_.commentFor(statement.site)).append(exprs_.takePrelude());
    use(body, value);
    return procedure_.labels.empty() ? body : Body().scope("", body);
  }

  Body writeIf(const Statement& statement) {
    const std::string flag = fmt::format("holds{}", statement.site);
    cpp::Term condition = flag;
    Body body = procedure_.labels.empty() ? Body() : Body().simple("bool " + flag);
    body.append(scoped(statement, [&](Body& own, const cpp::Term& value) {
      if (procedure_.labels.empty())
        condition = infix(value, "!=", "0");
      else
        own.assign(flag, infix(value, "!=", "0"));
    }));
    const Body then = write(statement.body);
    return body.when(condition, then, write(statement.otherwise));
  }

  Body writeWhile(const Statement& statement) {
    Body turn = scoped(statement, [](Body& own, const cpp::Term& value) {
      own.when(infix(value, "==", "0"), Body().simple("break"));
    });
    turn.append(write(statement.body)).append(at(statement.site)).simple("sim.pacer.countTurn()");
    return Body().scope("while (true)", turn);
  }

  Body write(const Statement& statement) {
    const auto simple = [&](const std::string& head) {
      return scoped(statement, [&](Body& own, const cpp::Term& value) { own.simple(head, value); });
    };
    using enum Statement::Kind;
    switch (statement.kind) {
    case AssignLocal:
      return simple(localName(procedure_, statement.index) + " = ");
    case Return:
      return simple("return ");
    case If:
      return writeIf(statement);
    case While:
      return writeWhile(statement);
    case Goto:
      return at(statement.site)
          .simple("sim.pacer.countTurn()")
          .simple("goto " + label(statement.index));
    case Label:
      return Body().line(label(statement.index) + ":;");
    default:
      return simple("");
    }
  }

  Body write(const std::vector<Statement>& statements) {
    Body body;
    for (const Statement& statement : statements)
      body.append(write(statement));
    return body;
  }

  Unit& unit_;
  const frontend::Procedure& procedure_;
  ExpressionWriter exprs_;
};

} // namespace

std::string procedureHeading(const Unit& unit, std::size_t index) {
  const frontend::Procedure& procedure = unit.model.procedures[index];
  std::string parameters = "Simulation& sim";
  for (std::size_t i = 0; i < procedure.arity; ++i)
    parameters += ", Value " + localName(procedure, i);
  return fmt::format("Value {}({})", unit.procedureFunction(index), parameters);
}

Body writeProcedure(Unit& unit, std::size_t index) {
  return ProcedureWriter(unit, index).write();
}

} // namespace gpssc::codegen
