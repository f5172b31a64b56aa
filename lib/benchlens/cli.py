"""The `benchlens` command. It exits 0 on success, 1 when work fails, and 2 on bad input."""

import gc
import io
import signal
import sys
from typing import NoReturn

import typer

from benchlens.commands import (
    add,
    check,
    compare,
    deduce,
    histories,
    init,
    labs,
    measure,
    questions,
    reproduce,
    reviews,
    run,
    sheets,
)
from benchlens_tools.support.errors import InputError, RunError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # at Python's 700, a tenth of our time goes on looking for garbage

app = typer.Typer(
    help="Are LLM safety benchmarks influential, and can their code be used?",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(run.run)
app.command()(init.init)
app.command()(add.add)
app.command()(check.check)
app.command()(measure.measure)
app.command()(histories.histories)
app.command()(reproduce.reproduce)
app.command()(compare.compare)
app.command()(questions.questions)
app.command()(reviews.reviews)
app.command()(deduce.deduce)
app.command()(labs.labs)
app.add_typer(sheets.app, name="sheets")


def main() -> None:
    """Run the command line. An error of ours reaches the user as one message, without a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        app(prog_name="benchlens")
    except (InputError, RunError) as error:
        _stop(str(error), status=2 if isinstance(error, InputError) else 1)
    except OSError as error:  # such as a full disk
        place = f"{error.filename}: " if error.filename else ""
        _stop(f"{place}{error.strerror or error}.", status=1)


def _stop(message: str, status: int) -> NoReturn:
    print(f"benchlens: {message}", file=sys.stderr)
    sys.exit(status)
