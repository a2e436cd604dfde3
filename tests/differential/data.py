"""Fragments that compute, store and look up values."""
from builder import Builder, Context
from model import Entity
from resources import FACILITY_STATES


def update(builder: Builder) -> tuple[str, str]:
    """The suffix of operand A, and a value that goes with it."""
    suffix = builder.model.pick("", "", "+", "-")
    return suffix, builder.values.simple() if suffix else builder.values.storable()


def assign(builder: Builder, context: Context) -> None:
    """Updates a parameter that all have, or one that only some transactions come to have."""
    model, (suffix, value) = builder.model, update(builder)
    parameter = builder.key() if model.chance(0.7) else model.parameter()
    delays = builder.values.delays
    modifier = model.maybe(model.pick(*delays).removeprefix("FN").lstrip("$")) if delays else ""
    model.block("ASSIGN", f"{parameter}{suffix}", value, modifier)
    builder.observe(parameter.sna("P"))


def computed_parameter(builder: Builder, context: Context) -> None:
    model, pointer = builder.model, builder.model.parameter()
    model.block("ASSIGN", pointer, model.pick(builder.key(), builder.values.whole(500, 502)))
    model.block("ASSIGN", pointer.sna("P"), builder.values.storable())
    builder.observe(f"P*{pointer}")


def index(builder: Builder, context: Context) -> None:
    builder.model.block("INDEX", builder.key(), builder.values.simple())
    builder.observe("P1")


def savevalue(builder: Builder, context: Context) -> None:
    model = builder.model
    initial = ("", "INITIAL", builder.shared("Cell").sna("X"))
    if model.chance():
        model.define(*initial, model.pick("", 3, -2))
    model.allow_redefinition(*initial, model.pick(7, 0.5, '"8 more"'))
    operand = builder.address("Cell")
    suffix, value = update(builder)
    model.block("SAVEVALUE", operand + suffix, value)
    if operand.startswith("*"):
        builder.observe("X" + operand)


def new_matrix(builder: Builder) -> Entity:
    model, values = builder.model, builder.values
    label, entity = model.labelled_entity("Grid")
    model.define(label, "MATRIX", "", 2, 3)
    if model.chance():
        model.define("", "INITIAL", *model.pick((label, 2), (f"{entity.sna('MX')}(1,2)", 5)))
    model.allow_redefinition(label, "MATRIX", "", 3, 3)
    values.stored += [f"{entity.sna('MX')}(1,2)", f"({label}[2,1+XN1@3])"]
    return entity


def matrix(builder: Builder, context: Context) -> None:
    model, values = builder.model, builder.values
    operand = builder.address("Grid", lambda: new_matrix(builder))
    suffix, value = update(builder)
    model.block("MSAVEVALUE", operand + suffix, values.count(1, 2), values.count(1, 3), value)
    builder.observe(f"{builder.shared('Grid').sna('MX')}(1,{values.count(1, 3)})")


def plus(builder: Builder, context: Context) -> None:
    model = builder.model
    model.block("PLUS", f"({builder.values.storable()})", model.maybe(builder.key()))


def search(builder: Builder, context: Context) -> None:
    """COUNT or SELECT over the first entities of a kind, which it creates if need be."""
    model, values, result = builder.model, builder.values, builder.model.parameter()
    verb = model.pick("COUNT", "SELECT")
    operator = model.pick(model.pick(*FACILITY_STATES, "LS", "LR"), values.relation(),
                          model.pick("MIN", "MAX") if verb == "SELECT" else values.relation())
    reference, sna_class = "", ""
    if operator not in (*FACILITY_STATES, "LS", "LR"):
        reference = "" if operator in ("MIN", "MAX") else values.count(0, 2)
        sna_class = model.pick("Q", "QC", "F", "FC", "FR", "X", "CH", "W", "N")
    with builder.skipped() as skip:
        model.block(f"{verb} {operator}", result, 1, values.count(2, 3), reference, sna_class,
                    model.maybe(skip) if verb == "SELECT" else "")
        builder.observe(result.sna("P"))


def shortest_queue(builder: Builder, context: Context) -> None:
    if "Fac" in context.holds:
        return builder.advance()
    model, lane = builder.model, builder.model.parameter()
    model.block("SELECT MIN", lane, 101, 103, "", "Q")
    model.block("QUEUE", lane.sna("P"))
    model.block("SEIZE", f"*{lane}")
    builder.body(context.inside("Fac"))
    builder.observe(f"{model.pick('Q', 'QT', 'FC', 'FR')}*{lane}")
    model.block("RELEASE", lane.sna("P"))
    model.block("DEPART", f"*{lane}")


def stream(builder: Builder, context: Context) -> None:
    """Writes lines to a stream in memory and reads one back, perhaps from past the end."""
    model, values, line = builder.model, builder.values, builder.model.parameter()
    number = model.pick("", 2, 3)
    model.block("OPEN", '("")', number)
    for _ in range(model.between(1, 3)):
        model.block("WRITE", model.pick(values.string(), values.whole(0, 99)), number, "",
                    model.pick("", "ON", "OFF"))
    model.block("SEEK", values.count(1, 3), number)
    with builder.skipped() as past_end:
        model.block("READ", line, number, past_end)
        builder.observe(line.sna("P"))
    with builder.optional_exit() as failed:
        model.block("CLOSE", model.maybe(model.parameter()), number, failed)


def integration(builder: Builder, context: Context) -> None:
    """A level that rises towards 20, and that crossing 10 may set back."""
    model, level = builder.model, builder.model.name("Level")
    model.definitions.append(f"PROCEDURE Drain{level}() {level} = {model.pick(2, level)};")
    with model.segment():
        crossed = model.here()
        builder.observe("AC1")
        model.block("PLUS", f"(Drain{level}())")
        model.block("TERMINATE")
    model.define(level, "EQU", 1)
    model.define(level, "INTEGRATE", f"((20-{level})/30)", *model.pick((), (10, crossed)))
    model.block("INTEGRATION", level, "OFF")
    builder.advance()
    model.block("INTEGRATION", level, model.maybe("ON"))
    builder.observe(level)


def fault(builder: Builder) -> None:
    """An error stop partway through the run, which every engine must describe alike."""
    model = builder.model
    with builder.skipped() as skip:
        model.block("TEST G", "XN1", model.between(5, 40), skip)
        model.block(*model.pick(
            ("SAVEVALUE", "Fault", model.parameter().sna("P")), ("ADVANCE", "(-XN1)"),
            ("SAVEVALUE", "Fault", "(1/(XN1@2))"), ("RELEASE", "Fault"), ("DEPART", "Fault"),
            ("TRANSFER", "", "(9000+XN1)")))


FRAGMENTS = (assign, computed_parameter, index, savevalue, matrix, plus, search, shortest_queue,
             stream, integration)
