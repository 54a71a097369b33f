"""solve, draw and predict."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reportgen import export
from reportgen.cli.flags import TREE, Command, flags, outputs
from reportgen.exercise import load
from reportgen.files import write_whole
from reportgen.renderer import engine

if TYPE_CHECKING:
    from reportgen.solution import Solution

TERMINAL = Path("-")
_MOST_NAMED = 6


@click.command(cls=Command)
@click.argument("table")
@outputs(f"Write {' '.join(export.REPORTS)}, or - for the terminal. Default: STEM.pdf. Repeats.")
@flags(*TREE, "Questions", "Report", "theme")
def solve(table: str, outputs: tuple[Path, ...], **options: Any) -> None:
    """Write the worked solution.

    TABLE is a data file (- for standard input), an exercise file, or the name of a bundled
    example. Flags override an exercise's own options.
    """
    paths = outputs or [Path(f"{load(table, options).stem}.pdf")]
    files = [path for path in paths if path != TERMINAL]
    if {export.suffix_of(path, export.REPORTS) for path in files} - {".txt", *export.RECORDS}:
        engine.warm_up()
    solution = _solved(table, options)
    text = solution.text() if TERMINAL in paths else ""
    written = solution.save(*files)
    click.echo(text, nl=False)
    tell(solution, written, err=bool(text))


@click.command(cls=Command)
@click.argument("table")
@outputs(f"Write {' '.join(export.PICTURES)}. Default: STEM-tree.png. Repeats.")
@flags(*TREE, "Picture", "lang", "digits", "templates")
def draw(table: str, outputs: tuple[Path, ...], **options: Any) -> None:
    """Draw the tree alone.

    TABLE is a data file, an exercise file, or the name of a bundled example.
    """
    paths = outputs or [Path(f"{load(table, options).stem}-tree.png")]
    if {export.suffix_of(path, export.PICTURES) for path in paths} != {".dot"}:
        engine.warm_up()
    solution = _solved(table, options)
    tell(solution, solution.draw(*paths))


@click.command(cls=Command)
@click.argument("table")
@click.argument("rows", type=click.Path(path_type=Path, readable=False))
@outputs(f"Write {' '.join(export.PREDICTIONS)}. Default: the terminal. Repeats.")
@flags(*TREE, "lang", "digits", "templates")
def predict(table: str, rows: Path, outputs: tuple[Path, ...], **options: Any) -> None:
    """Classify new rows, and give each one's path.

    The tree is grown from TABLE. ROWS has the same columns, and needs no target. For pictures of
    the paths, use: solve TABLE --classify ROWS
    """
    from reportgen.export.predictions import write

    paths = {
        path: export.suffix_of(path, export.PREDICTIONS) for path in outputs if path != TERMINAL
    }
    solution = _solved(table, options | {"classify": rows})
    answers = solution.answers(solution.case.others["classify"].data)
    write_whole({path: write(answers, suffix) for path, suffix in paths.items()}, solution.inputs)
    if to_terminal := TERMINAL in outputs or not outputs:
        click.echo(write(answers, ".txt").decode(), nl=False)
    tell(solution, list(paths), err=to_terminal)


def tell(solution: "Solution", written: list[Path], err: bool = False) -> None:
    """How the table was read, what was found, and what was written."""
    lines = solution.summary()
    if written:
        named = [*written[:_MOST_NAMED], *["…"] * (len(written) > _MOST_NAMED)]
        lines.append(solution.phrases("run.wrote", paths=named))
    click.echo("\n".join(lines), err=err)


def _solved(table: str, options: dict[str, Any]) -> "Solution":
    from reportgen.solution import solve

    return solve(table, **options)
