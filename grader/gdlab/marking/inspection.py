"""What a function's code shows without being run: the names it reads and the ones it ignores."""

import dis
import re
from collections.abc import Mapping
from types import CodeType

# A notebook's top-level names: the code of each function, and None for each variable.
Scope = Mapping[str, CodeType | None]


def names_reached(name: str, scope: Scope) -> list[str]:
    """The notebook's names that a function reads, itself or through its helpers."""
    reached, pending = [name], [scope.get(name)]
    while pending:
        if (code := pending.pop()) is None:
            continue
        pending += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        if scope.keys().isdisjoint(code.co_names):
            continue
        for step in dis.get_instructions(code):
            if step.opname == "LOAD_GLOBAL" and step.argval in scope and step.argval not in reached:
                reached.append(step.argval)
                pending.append(scope[step.argval])
    return reached[1:]


def ignored_parameters(code: CodeType, count: int) -> list[str]:
    """Those of the first `count` parameters that are never read, or are overwritten first."""
    read, overwritten, branched = set(code.co_cellvars), set(), False
    for step in dis.get_instructions(code):
        branched |= step.opcode in dis.hasjrel
        if "FAST" in step.opname:
            # From Python 3.13, one instruction can load or store two names.
            names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
            for action, name in zip(re.findall("LOAD|STORE", step.opname), names):
                if action == "LOAD" and name not in overwritten:
                    read.add(name)
                elif action == "STORE" and not branched:
                    overwritten.add(name)
    return [name for name in code.co_varnames[: min(count, code.co_argcount)] if name not in read]
