"""Read a lesson's reference as text, where this edition has one."""

import ast

from gdlab.course import SOLUTIONS, outline


def worked_answer(lesson: str, exercise: str) -> str:
    """An exercise's source, after that of any helpers that are not exercises themselves."""
    source = (SOLUTIONS / lesson / "reference.py").read_text("utf-8")
    functions = {f.name: f for f in ast.parse(source).body if isinstance(f, ast.FunctionDef)}
    needed = [exercise]
    for name in needed:
        used = {node.id for node in ast.walk(functions[name]) if isinstance(node, ast.Name)}
        needed += used.intersection(functions).difference(needed, outline()[lesson])
    return "\n\n\n".join(
        ast.get_source_segment(source, function) or ""
        for name, function in functions.items()
        if name in needed
    )
