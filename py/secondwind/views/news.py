"""The line beside Undo, which says whom it would change and how."""

from dataclasses import dataclass

from secondwind.app.state import App
from secondwind.app.storage.undo import Step


@dataclass(frozen=True)
class Steps:
    """Each is empty if there is no such step."""

    undo: str
    redo: str


def steps(app: App) -> Steps:
    return Steps(
        _worded("Undo", app.next_step(app.undos), app), _worded("Redo", app.next_step(app.redos), app)
    )


def _worded(verb: str, step: Step | None, app: App) -> str:
    if step is None:
        return ""
    if step.whom and len(step.removes) == len(step.changes):
        return f"{verb} removes {step.whom}"
    if step.whom and app.notice.text == step.label:
        return f"{verb} changes {step.whom}"
    label = step.label.removeprefix(f"{step.whom}: ")
    return f"{verb} for {step.whom}: {label}" if step.whom else f"{verb}: {label}"
