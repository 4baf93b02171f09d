"""How templates become Python. Jinja's own way spends much of a redraw on features that ours never use."""

import re
from collections.abc import MutableMapping
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

_special = re.compile("[&<>'\"]").search


def printed(value: object) -> str:
    """`escape`, for text that is only joined into the page. The browser has no MarkupSafe in C."""
    kind = type(value)
    if kind is Markup or (kind is str and not _special(value)):  # type: ignore[call-overload]
        return value  # type: ignore[return-value]
    return str(value) if kind is int else escape(value)


class QuickCode(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import printed as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """A plain call, so a function that a template calls cannot ask for `pass_context`."""
        self.visit(node.node, frame)
        self.write("(*()")
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class QuickEnvironment(Environment):
    code_generator_class = QuickCode

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation would be a tenth of what the browser has to parse."""
        return re.sub("(?m)^ +", " ", source)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each `import` in a template walks through them, which is slow in Jinja's ChainMap."""
        return {**self.globals, **(d or {})}
