"""Mechanical changes to a reference: operators, constants, axes, ranges and slices."""

import ast
import copy
from types import FunctionType

from gdlab.authoring.spec import with_form
from gdlab.course.worked import worked_answer
from support.lessons import reference

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
}
PAIRS = "sum mean, min max, argmin argmax, zeros ones, zeros_like ones_like, std var, all any, minimum maximum"  # noqa: E501
SWAPS = {a: b for pair in PAIRS.split(",") for a, b in (pair.split(), pair.split()[::-1])}


def changed(node, **fields):
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def variations(node):
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (changed(node, op=op()) for op in OPERATORS.get(type(node.op), []))
        case ast.Compare(ops=[first, *rest]):
            yield from (changed(node, ops=[op(), *rest]) for op in OPERATORS.get(type(first), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Attribute(attr=name) if name in SWAPS:
            yield changed(node, attr=SWAPS[name])
        case ast.Slice():
            yield from (
                changed(node, **{end: None}) for end in ("lower", "upper") if vars(node)[end]
            )
        case ast.Call():
            for dropped in node.keywords:
                yield changed(node, keywords=[k for k in node.keywords if k is not dropped])
            if ast.unparse(node.func) in ("range", "np.arange"):
                for index, bound in enumerate(node.args):
                    for op in (ast.Add, ast.Sub):
                        moved = ast.BinOp(bound, op(), ast.Constant(1))
                        yield changed(
                            node, args=[*node.args[:index], moved, *node.args[index + 1 :]]
                        )


def mutated(node):
    """Every tree that differs from this one in one place."""
    yield from variations(node)
    for name, child in ast.iter_fields(node):
        if isinstance(child, ast.AST):
            yield from (changed(node, **{name: each}) for each in mutated(child))
        elif isinstance(child, list):
            for index, item in enumerate(child):
                for each in mutated(item) if isinstance(item, ast.AST) else ():
                    yield changed(node, **{name: [*child[:index], each, *child[index + 1 :]]})


def mutants(lesson, name):
    """(label, answer) for each mutant of an exercise, and of its helpers that aren't exercises."""
    module = reference(lesson)
    for function in ast.parse(worked_answer(lesson, name)).body:
        original = ast.unparse(function).splitlines()
        for index, statement in enumerate(function.body):
            for other in mutated(statement):
                body = [*function.body[:index], other, *function.body[index + 1 :]]
                text = ast.unparse(ast.fix_missing_locations(changed(function, body=body)))
                lines = [new for new, old in zip(text.splitlines(), original) if new != old]
                namespace = dict(vars(module))
                exec(text, namespace)
                form = namespace[function.name]
                if lines and isinstance(form, FunctionType):
                    yield f"{name}: {lines[0].strip()}", with_form(getattr(module, name), form)
