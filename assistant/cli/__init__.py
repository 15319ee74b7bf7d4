"""The `casefile` command. Each subcommand is the `command` of the module with its name."""

import importlib
import io
import sys

import click

COMMANDS = ("serve", "solve", "why", "advise", "check", "arena", "backup", "site")


class _Commands(click.Group):
    """Loads only the command that runs, and serves the app when none is named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="casefile")
def main() -> None:
    """Casefile, a Cluedo companion. With no command, it serves the app."""
    # A console that lacks a letter of someone's name shouldn't end the program.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
