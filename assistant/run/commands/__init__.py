"""The `casefile` command."""

import io
import pkgutil
import sys

import click

# Where each one is, in this package.
COMMANDS = {
    "serve": "serve:command",
    "backup": "data:backup_command",
    "restore": "data:restore_command",
    "solve": "solve:command",
    "why": "why:command",
    "advise": "advise:command",
    "check": "check:command",
    "arena": "arena:command",
    "site": "site:command",
}


class _Commands(click.Group):
    """Loads only the command that runs, and serves the app when none is named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = pkgutil.resolve_name(f"{__name__}.{COMMANDS[cmd_name]}")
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
