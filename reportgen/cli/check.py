"""check."""

from pathlib import Path
from typing import Any

import click

from reportgen import export
from reportgen.cli.flags import TREE, Command, flags, outputs
from reportgen.cli.trees import TERMINAL
from reportgen.errors import InputError
from reportgen.files import write_whole

_FORMATS = (".json", ".pdf", ".txt")
_MOST_BYTES = 4_000_000


@click.command(cls=Command)
@click.argument("table")
@click.argument("answer", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@outputs(f"Where to write: {' '.join(_FORMATS)}. The terminal gets the findings too. Repeats.")
@flags(*TREE, "Questions", "Report", without=("title", "author"))
def check(table: str, answer: Path, outputs: tuple[Path, ...], **options: Any) -> None:
    """Check a person's working, and find the first wrong number.

    ANSWER is plain text or Markdown, in English or Chinese. TABLE and the options state the
    exercise, as for solve.

    The exit status is 0 with no mistakes, 1 with some, and 2 if nothing could be checked.
    """
    from reportgen.homework import checking
    from reportgen.homework.checking.output import as_text, written
    from reportgen.solution import solve
    from reportgen.table import read_text

    files = {path: export.suffix_of(path, _FORMATS) for path in outputs if path != TERMINAL}
    if answer.suffix.lower() in (".pdf", ".doc", ".docx", ".xls", ".xlsx", ".png", ".jpg"):
        raise InputError(f"{answer} is not text. Save the answer as .txt or .md.")
    if answer.stat().st_size > _MOST_BYTES:
        raise InputError(
            f"{answer} is larger than {_MOST_BYTES // 10**6} MB, too large for an answer."
        )
    solution = solve(table, **options)
    outcome = checking.check(solution, read_text(answer))
    templates = solution.case.options.templates
    contents = {
        path: written(outcome, each, answer.name, templates) for path, each in files.items()
    }
    write_whole(contents, [*solution.inputs, answer])
    click.echo(as_text(outcome), nl=False)
    if files:
        click.echo(solution.phrases("run.wrote", paths=list(files)))
    if not outcome.checked:
        raise InputError(
            f"Found no working for this table in {answer}. It needs lines such as "
            "“Gain(Outlook) = 0.246” that use the table's own names."
        )
    if outcome.findings:
        raise SystemExit(1)
