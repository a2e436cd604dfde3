#include "codegen/procedure_writer.h"

namespace gpssc::codegen {
namespace {

using frontend::Statement;

class ProcedureWriter {
public:
  ProcedureWriter(Unit& unit, std::size_t index)
      : unit_(unit), index_(index), procedure_(unit.model.procedures[index]),
        exprs_(unit, code_, unit.procedureFunction(index), false, &procedure_) {}

  Code write() && {
    code_.open("{}", procedureHeading(unit_, index_));
    code_.open("return library::invoke(sim, [&] {}() -> Value", unit_.hotAttributes);
    code_.line("sim.procedureSite = {};", procedure_.site);
    for (std::size_t i = procedure_.arity; i < procedure_.locals.size(); ++i) {
      if (const frontend::Expr* extents = procedure_.locals[i].extents)
        code_.line("Matrix {}(sim, {});", localName(procedure_, i), exprs_.write(*extents));
      else
        code_.line("{} {}{{}};", cppType(procedure_.locals[i].type), localName(procedure_, i));
    }
    write(procedure_.body);
    code_.line("return sim.whole(0);");
    code_.close(");");
    code_.close("\n");
    return std::move(code_);
  }

private:
  std::string label(std::size_t index) const { return identifier(procedure_.labels[index], index); }

  /// C++ lets no goto pass a constant that is still in scope, so where there are labels each
  /// statement gets a scope of its own.
  template <class Body>
  void scoped(const Statement& statement, Body body) {
    const bool hasLabels = !procedure_.labels.empty();
    if (hasLabels)
      code_.open("");
    code_.line("sim.procedureSite = {}; {}", statement.site, unit_.commentFor(statement.site));
    body(exprs_.write(*statement.expr));
    if (hasLabels)
      code_.close();
  }

  void writeIf(const Statement& statement) {
    std::string condition;
    if (procedure_.labels.empty()) {
      scoped(statement, [&](const std::string& value) { condition = value + " != 0"; });
    } else {
      condition = fmt::format("holds{}", statement.site);
      code_.line("bool {};", condition);
      scoped(statement,
             [&](const std::string& value) { code_.line("{} = {} != 0;", condition, value); });
    }
    code_.open("if ({})", condition);
    write(statement.body);
    if (!statement.otherwise.empty())
      code_.openElse();
    write(statement.otherwise);
    code_.close();
  }

  void writeWhile(const Statement& statement) {
    code_.open("while (true)");
    scoped(statement, [&](const std::string& value) {
      code_.line("if ({} == 0)", value);
      code_.line("  break;");
    });
    write(statement.body);
    code_.line("sim.procedureSite = {};", statement.site);
    code_.line("sim.countTurn();");
    code_.close();
  }

  void write(const std::vector<Statement>& statements) {
    using enum Statement::Kind;
    for (const Statement& statement : statements) {
      switch (statement.kind) {
      case Evaluate:
        scoped(statement, [&](const std::string& value) { code_.line("{};", value); });
        break;
      case AssignLocal:
        scoped(statement, [&](const std::string& value) {
          code_.line("{} = {};", localName(procedure_, statement.index), value);
        });
        break;
      case Return:
        scoped(statement, [&](const std::string& value) { code_.line("return {};", value); });
        break;
      case If:
        writeIf(statement);
        break;
      case While:
        writeWhile(statement);
        break;
      case Goto:
        code_.line("sim.procedureSite = {};", statement.site);
        code_.line("sim.countTurn();");
        code_.line("goto {};", label(statement.index));
        break;
      case Label:
        code_.line("{}:;", label(statement.index));
        break;
      }
    }
  }

  Unit& unit_;
  std::size_t index_;
  const frontend::Procedure& procedure_;
  Code code_;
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

Code writeProcedure(Unit& unit, std::size_t index) {
  return ProcedureWriter(unit, index).write();
}

} // namespace gpssc::codegen
