"""Flags from the declared options, and one way to end on an error."""

from collections.abc import Callable, Collection
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

import click

from reportgen.errors import InputError
from reportgen.options import Options
from reportgen.options.declaration import flag

F = TypeVar("F", bound=Callable[..., Any])

# The groups of options that decide the tree.
TREE = ("Table", "Method", "Splits", "Forcing", "Stopping", "Pruning")


class BadInput(click.ClickException):
    exit_code = 2


class Command(click.Command):
    """Its help lists the options by group."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups = {name: option.group for name, option in Options.declared().items()}
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        options.sort(key=lambda each: each.name in groups)
        for group, some in groupby(options, lambda each: groups.get(str(each.name), "Options")):
            with formatter.section(group):
                records = filter(None, (each.get_help_record(ctx) for each in some))
                formatter.write_dl(list(records), col_max=24)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise BadInput(str(error)) from error
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


def flags(*names: str, without: Collection[str] = ()) -> Callable[[F], F]:
    """Adds the options with these names, or in these groups. One that is not given is None."""

    def add(function: F) -> F:
        for name, option in reversed(Options.declared().items()):
            if (name in names or option.group in names) and name not in without:
                default = getattr(Options, name)
                shown = default not in (None, (), False)
                function = click.option(
                    flag(name),
                    is_flag=option.kind is bool,
                    multiple=option.repeats,
                    metavar=option.metavar or "|".join(option.choices) or None,
                    help=option.help
                    + f" Default: {default}." * shown
                    + " Repeats." * option.repeats,
                    default=None,
                    callback=lambda _context, _option, value: None if value == () else value,
                )(function)
        return function

    return add


def outputs(help: str) -> Callable[[F], F]:
    kind = click.Path(path_type=Path, readable=False)
    return click.option(
        "-o", "--output", "outputs", type=kind, multiple=True, metavar="FILE", help=help
    )
