"""Choose the statements of a notebook that its answers need, and no others."""

import builtins
import re
from collections import defaultdict
from collections.abc import Iterable
from types import CodeType

from gdlab import course
from gdlab.marking.inspection import Scope, names_reached
from gdlab.submissions.documents import Document
from gdlab.submissions.statements import DEFINED, Statement, statements

_DYNAMIC = {"exec", "globals", "locals", "vars", "setattr"}


class Program:
    def __init__(self, document: Document) -> None:
        self.cells, self.release = document
        everything = [s for c in self.cells if c.is_code for s in statements(c.place, c.text)]
        self.statements = [each for each in everything if each.code]
        self.exercises = {name for names in course.outline().values() for name in names}
        # Why a name is missing although the student wrote it.
        self.obstacles = {
            name: f"`{name}` is in {cell.place}, a text cell, so it never ran. Make it a code cell."
            for cell in self.cells
            if not cell.is_code and "def " in cell.text
            for name in DEFINED.findall(cell.text)
        } | {name: each.error for each in everything if each.error for name in each.binds}
        self.unparsed = {
            name: each.text for each in everything if each.error for name in each.binds
        }
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        self.changers: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.binds:
                self.binders[name].append(statement)
            for name in statement.changes:
                self.changers[name].append(statement)
        self.functions = {name for each in self.statements for name in each.functions}
        self.imported = {name for s in self.statements if s.kind == "import" for name in s.binds}
        self.dynamic = [each for each in self.statements if each.calls & _DYNAMIC]

    def definitions(self, name: str) -> list[Statement]:
        """The statements that make `name` a function or module: not stubs, and not values."""
        return [each for each in self.binders.get(name, []) if self._defines(each, name)]

    def attempts(self, name: str) -> bool:
        return bool(self.definitions(name)) or name in self.obstacles or self._is_dynamic(name)

    def may_define(self, name: str) -> bool:
        """Whether only running the code can tell that an exercise is not attempted."""
        assigned = any(each.kind == "assignment" for each in self.binders.get(name, []))
        return bool(self.definitions(name) or self.dynamic) or assigned

    def needed(self, answers: Iterable[str]) -> list[tuple[Statement, set[str]]]:
        """What to run, in order, each with the names that it must not replace with a value."""
        names = list(answers)
        protected = self.exercises | self.functions | self.imported
        chosen = {each for each in self.statements if each.kind == "star"}
        seen = set(names)
        for name in names:
            if self._is_dynamic(name) or (self.dynamic and self._is_missing(name)):
                chosen = set(self.statements)
                break
            sources = self._function_sources if name in protected else self._variable_sources
            for statement in set(sources(name)) - chosen:
                chosen.add(statement)
                protected |= statement.calls & vars(builtins).keys()
                names += sorted(statement.reads - seen)
                seen |= statement.reads
        # Run first, NumPy's own `gradient` and a leftover stub give way to the student's work.
        order = {"star": 0, "stub": 1}
        return [
            (
                each,
                set() if each.kind == "import" else protected & {*each.binds} - {*each.functions},
            )
            for each in sorted(self.statements, key=lambda each: order.get(each.kind, 2))
            if each in chosen
        ]

    def scope(self) -> Scope:
        scope: dict[str, CodeType | None] = dict.fromkeys(self.binders.keys() - self.imported)
        for statement in sorted(self.statements, key=lambda each: each.kind != "stub"):
            scope |= statement.functions
        return scope

    def source(self, name: str, scope: Scope) -> str:
        """An answer as the student wrote it, after those helpers that aren't exercises."""
        helpers = [each for each in names_reached(name, scope) if each not in self.exercises]
        texts = [s.text for each in [*helpers, name] for s in self.definitions(each)[-1:]]
        return "\n\n".join(dict.fromkeys(texts)) or self.unparsed.get(name, "")

    def _defines(self, statement: Statement, name: str) -> bool:
        if statement.kind != "assignment":
            return statement.kind == "import" or (
                name in statement.functions and statement.kind != "stub"
            )
        # `cost = my_cost` and `cost = make_cost()` may; `cost = cost(X, y, theta)` does not.
        return bool(self.functions & statement.reads - (statement.calls & self.exercises))

    def _is_dynamic(self, name: str) -> bool:
        """Whether code that makes names at run time mentions this one in a string."""
        mention = rf"""def {name}\b|["']{name}["' =]"""
        return any(re.search(mention, each.text) for each in self.dynamic)

    def _is_missing(self, name: str) -> bool:
        return not hasattr(builtins, name) and all(
            each.kind == "stub" for each in self.binders.get(name, [])
        )

    def _function_sources(self, name: str) -> list[Statement]:
        """What makes a function or module, with any attributes set on it, such as `np.float`."""
        makers = self.definitions(name) or [
            each for each in self.binders.get(name, []) if each.kind in ("stub", "assignment")
        ]
        return makers + [
            each
            for each in self.changers.get(name, [])
            if each.kind != "call" and each.text.startswith(f"{name}.")
        ]

    def _variable_sources(self, name: str) -> list[Statement]:
        """What binds a variable or changes it in place, directly or by calling a helper."""
        binders, changers = self.binders.get(name, []), self.changers.get(name, [])
        if not (binders or changers):
            return []
        helpers = self.functions - self.exercises
        setters = {function for each in changers for function in each.functions}
        users = {f for each in self.statements if name in each.reads for f in each.functions}

        def may_change(statement: Statement) -> bool:
            touching = helpers if name in statement.reads else helpers & users
            called = setters | touching if statement.kind == "call" else setters
            return name in statement.changes or not called.isdisjoint(statement.calls)

        return binders + [s for s in self.statements if not s.functions and may_change(s)]
