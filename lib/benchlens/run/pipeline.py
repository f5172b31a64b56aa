"""Which notebooks run, and in what order: side by side where they are independent."""

import os
from collections.abc import Callable, Collection
from concurrent.futures import FIRST_COMPLETED, wait
from graphlib import TopologicalSorter
from pathlib import Path
from typing import TYPE_CHECKING

from benchlens import fingerprints
from benchlens.analysis.parts import PARTS, own_parts
from benchlens.run.starting import new_starter, warm_parent_for
from benchlens.run.tidying import WIDGET as WIDGET
from benchlens.run.tidying import tidy as tidy
from benchlens.study import PARAMETERS as PARAMETERS
from benchlens.study import Study
from benchlens_tools.support.errors import InputError, RunError

if TYPE_CHECKING:
    from benchlens.run.execution import Execution

NEEDS = dict.fromkeys(("00", "09"), tuple(PARTS.values()))  # the overview and the findings read every part's results
COLLECTING = ("01", "04", "03")  # in this order, since 03 writes papers.csv with the repositories' facts
JOBS = min(os.cpu_count() or 1, 3)  # each kernel takes about 300 MB
_SECONDS_BETWEEN_LOOKS = 0.1


def notebooks(study: Study) -> dict[str, Path]:
    """The study's notebooks by their two-digit numbers, in order."""
    numbered: dict[str, Path] = {}
    for path in study.numbered_notebooks():
        number = path.name.partition("_")[0]
        if number in numbered:
            both = f"{numbered[number].name} and {path.name}"
            raise InputError(f"The notebooks {both} have one number. Give yours another, or take its number away.")
        numbered[number] = path
    return numbered


def choose(study: Study, only: Collection[str]) -> list[str]:
    """The numbers of the notebooks that `only` names by number or by file, or of all if it names none."""
    known = notebooks(study)
    numbers = {name: number for number, path in known.items() for name in (number, path.stem, path.name)}
    for name in only:
        if name.zfill(2) not in numbers:
            raise InputError(f"--only: there is no notebook '{name}'. Choose from {', '.join(known)}.")
    return sorted({numbers[name.zfill(2)] for name in only} or known)


def needs(study: Study) -> dict[str, set[str]]:
    """For each notebook that reads results, the notebooks that make them.

    One that makes a part of its own waits only for the study's three, or two such would wait for each other.
    """
    own_makers = set(own_parts(study).values())
    readers = {number for number, path in notebooks(study).items() if reads_results(path)}
    readers -= {*PARTS.values(), *COLLECTING}  # the results themselves wait for these
    return {
        number: set(PARTS.values()) | (set() if number in own_makers else own_makers)
        for number in readers | NEEDS.keys()
    }


def reads_results(notebook: Path) -> bool:
    return any("load_results(" in cell for cell in fingerprints.cells(notebook, "code"))


def prerequisites(number: str, online: bool) -> set[str]:
    """The notebooks that must end before this one starts, if they run at all. Online, all wait for the collection."""
    needed = set(NEEDS.get(number, ()))
    if not online:
        return needed
    if number in COLLECTING:
        return needed | set(COLLECTING[: COLLECTING.index(number)])
    return needed | set(COLLECTING)


def run_notebooks(
    study: Study,
    numbers: Collection[str],
    progress: Callable[[str], None] = lambda _: None,
    online: bool = False,
    after_collecting: Callable[[], None] = lambda: None,
    meanwhile: Callable[[], None] | None = None,
) -> None:
    """Execute notebooks into the study's report folder. The first failure stops the others.

    `meanwhile` is called once, as soon as the first ones have been started.
    """
    paths = notebooks(study)
    if lacking := sorted(set(numbers) - set(paths)):
        raise InputError(f"Notebook {lacking[0]} is needed, and is not there. `benchlens init DIR` makes a fresh one.")
    needed = needs(study)
    waits = {number: prerequisites(number, online) | needed.get(number, set()) for number in numbers}
    order = TopologicalSorter({number: awaited & set(numbers) for number, awaited in waits.items()})
    order.prepare()
    ready: list[str] = []
    running: dict[str, Execution] = {}
    finished = 0
    with (
        warm_parent_for(study, len(numbers)) as warm_parent,
        new_starter(warm_parent) as starter,
        starter.messages.open("w+", encoding="utf-8") as messages,
    ):
        try:
            while order.is_active():
                ready = sorted([*ready, *order.get_ready()], key=_urgency)
                while ready and len(running) < JOBS:
                    number = ready.pop(0)
                    running[number] = starter.start_for(study, paths[number], online)
                if meanwhile:
                    meanwhile()
                    meanwhile = None
                ended = _wait_briefly(running)
                for message in messages.readlines():
                    progress(f"  {message.rstrip()}")
                for number in ended:
                    execution = running.pop(number)
                    execution.ending.result()
                    if online and number in COLLECTING:
                        after_collecting()
                    order.done(number)
                    finished += 1
                    progress(f"[{finished}/{len(numbers)}] {execution.notebook.stem} ({execution.seconds:.0f} s)")
        except KeyboardInterrupt:
            if warm_parent:
                warm_parent.close()  # or a kernel that waits for it to load could not be stopped until then
            interrupted = " and ".join(paths[number].name for number in running) or "the start of a notebook"
            raise RunError(f"Interrupted in {interrupted}.") from None
        finally:
            for execution in running.values():
                execution.stop()


def run_alone(notebook: Path, executed: Path) -> None:
    """Execute a notebook that takes no parameters, in the folder of `executed`."""
    executed.parent.mkdir(parents=True, exist_ok=True)
    with new_starter() as starter:
        execution = starter.start(notebook, executed, executed.parent, parameters={})
        try:
            execution.ending.result()
        finally:
            execution.stop()


def _urgency(number: str) -> tuple[bool, bool, str]:
    """A key that sorts first the notebooks that others wait for, and then those that had to wait."""
    return number not in PARTS.values(), number not in NEEDS, number


def _wait_briefly(running: dict[str, "Execution"]) -> list[str]:
    """The numbers of those that have ended."""
    wait([execution.ending for execution in running.values()], _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED)
    return [number for number, execution in running.items() if execution.ending.done()]
