"""The EQUs, functions, variables and procedures that operands can draw on.

A definition refers only to earlier ones, and so does its redefinition, so none is circular.
"""
from model import Model, statement
from values import Values

# {name} is the procedure, {total} a global, and {first} and {second} are random numbers.
PROCEDURES = (
    """PROCEDURE {name}(Arg) BEGIN
    IF (Arg > {first}) THEN RETURN Arg @ 5;
    ELSE RETURN {second} @ 11;
END;""",
    """PROCEDURE {name}(Arg) BEGIN
    {total} = ({total} + Arg + {first}) @ 23;
    RETURN {total};
END;""",
    """PROCEDURE {name}(Arg) BEGIN
    TEMPORARY Turns, Tally;
    Turns = ABS(Arg) @ 4;
    Tally = 0;
    WHILE (Turns > 0) DO BEGIN
        Tally = Tally + {first} @ 9;
        IF (Tally > 10) THEN GOTO Enough;
        Turns = Turns - 1;
    END;
    Enough: RETURN Tally;
END;""",
    """PROCEDURE {name}(Arg) BEGIN
    TEMPORARY MATRIX Scratch[2,2];
    Scratch[1,2] = ABS(Arg) @ 4;
    IF (Scratch[1,2] = 0) THEN RETURN {first} @ 7;
    Scratch[2,1] = {name}(Scratch[1,2] - 1);
    RETURN Scratch[2,1] + Scratch[1,2];
END;""",
    """PROCEDURE {name}(Arg) BEGIN
    IF (QueryXNExist(XN1 + 1)) THEN
        {total} = QueryXNPriority(XN1 + 1) + QueryXNAssemblySet(XN1 + 1) + QueryXNM1(XN1 + 1);
END;""",
)


def define_operands(model: Model, values: Values) -> None:
    for trait, define in (("parameters", add_parameter), ("equs", define_constant),
                          ("functions", define_random_function), ("functions", define_function),
                          ("variables", define_variable), ("procedures", define_procedure)):
        for _ in range(model.between(1, 2) if model.has(trait) else 0):
            define(model, values)


def add_parameter(model: Model, values: Values) -> None:
    values.parameters.append(model.parameter())
    values.stored.append(values.parameters[-1].sna("P"))


def define_constant(model: Model, values: Values) -> None:
    name = model.name("Const")
    model.define(name, "EQU", model.between(1, 4))
    model.allow_redefinition(name, "EQU", model.pick("2", "5", "1.5", "(7/2)"))
    values.constants.append(name)


def function(label: str, argument: str, kind: str, xs: list[str], ys: list[str]) -> str:
    points = "/".join(f"{x},{y}" for x, y in zip(xs, ys))
    return f"{statement(label, 'FUNCTION', argument, f'{kind}{len(xs)}')}\n{points}"


def define_random_function(model: Model, values: Values) -> None:
    label, entity = model.labelled_entity("Fun")
    for statements in (model.definitions, model.redefinitions):
        kind = model.pick("C", "D") if model.has("real_clock") else "D"
        xs = [f"0.{x:02}" for x in sorted(model.random.sample(range(1, 100), model.between(1, 4)))]
        xs = ["0", *xs, model.pick("1", "0.999")] if kind == "C" else [*xs, "1"]
        ys = [str(y) for y in sorted(model.between(1, 5) for _ in xs)]
        statements.append(function(label, f"RN{values.stream()}", kind, xs, ys))
    values.delays.append(entity.sna("FN"))
    values.stored.append(entity.sna("FN"))


def define_function(model: Model, values: Values) -> None:
    label, entity = model.labelled_entity("Fun")
    attributes = ["XN1", "PR", "M1", *(atom for atom in values.stored if "(" not in atom)]
    for statements in (model.definitions, model.redefinitions):
        kind = model.pick(*"CDELM")
        if kind in "LM":
            argument, xs = values.whole(1, 3), ["1", "2", "3"]
        else:
            argument = model.pick(*attributes)
            xs = [str(x) for x in sorted(model.random.sample(range(30), 3))]
        ys = [model.pick(*attributes) if kind in "EM" else str(model.between(-3, 20)) for _ in xs]
        statements.append(function(label, argument, kind, xs, ys))
    values.stored.append(entity.sna("FN"))


def define_variable(model: Model, values: Values) -> None:
    label, entity = model.labelled_entity("Var")
    verb = model.pick("VARIABLE", "FVARIABLE", "BVARIABLE")
    model.define(label, verb, values.number())
    model.allow_redefinition(label, verb, values.number())
    values.stored.append(entity.sna("BV" if verb == "BVARIABLE" else "V"))


def define_procedure(model: Model, values: Values) -> None:
    name, total = model.name("Proc"), model.name("Global")
    model.define(total, "EQU", 0)
    model.definitions.append(model.pick(*PROCEDURES).format(
        name=name, total=total, first=values.number(1), second=values.number(1)))
    values.stored += [f"({name}({values.simple()}))", total]
