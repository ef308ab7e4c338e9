"""The `kingsmark` command. Each job is a module, imported only when it is asked for."""

import argparse
import io
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.cli.failure import Failure, Status
from bot.config import ConfigError
from bot.store.errors import StoreUnavailable

_HIGHEST_PORT = 65_535


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A service manager reads through a pipe, and a Windows console may lack a character.
            stream.reconfigure(errors="replace", line_buffering=True)
    options = _parser().parse_args(arguments)
    try:
        _dispatch(options)
    except Failure as failure:
        return _complain(failure, failure.status)
    except ConfigError as error:
        return _complain(error, Status.MISCONFIGURED)
    except StoreUnavailable as error:
        return _complain(error, Status.TRY_LATER if error.transient else Status.MISCONFIGURED)
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    return Status.OK


def _complain(error: Exception, status: Status) -> Status:
    print(error, file=sys.stderr)
    return status


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= _HIGHEST_PORT):
        raise argparse.ArgumentTypeError(f"give a number up to {_HIGHEST_PORT}")
    return int(text)


def _user_id(text: str) -> int:
    # Ids are searched for as text, so a short number would match other people's data.
    if not (re.fullmatch(r"[1-9][0-9]{16,18}", text) and int(text) < 2**63):
        raise argparse.ArgumentTypeError("give a Discord user id, which has 17 to 19 digits")
    return int(text)


def _application_id(text: str) -> int:
    if not (re.fullmatch(r"[1-9][0-9]{0,18}", text) and int(text) < 2**63):
        raise argparse.ArgumentTypeError("give the Application ID from Discord's developer portal")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="kingsmark",
        description="An unofficial Discord bot for Kingsmark. With no command, it runs the bot.",
        epilog="DISCORD_TOKEN, KINGSMARK_DATABASE and KINGSMARK_BACKUPS come from the environment, "
        "or from ./.env.",
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    jobs = parser.add_subparsers(dest="job", title="commands", metavar="COMMAND")
    demo = jobs.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=_port, help="the loopback port to serve on")
    backup = jobs.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument(
        "file", nargs="?", help="a new file or a folder (default: beside the database)"
    )
    restore = jobs.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", type=Path, help="the backup; what it replaces is kept")
    adopt = jobs.add_parser("adopt", help="give the database to another Discord application")
    adopt.add_argument("application", type=_application_id, help="that application's id")
    doctor = jobs.add_parser("doctor", help="check the configuration and the database, offline")
    doctor.add_argument(
        "--set-aside", action="store_true", help="move damaged records out of play, deleting none"
    )
    check = jobs.add_parser("check", help="read a file as the bot would, offline")
    check.add_argument("file", type=Path, help="a sheet, server export, roster or tables file")
    privacy = jobs.add_parser("privacy", help="export or delete one user's data, as /privacy does")
    requests = privacy.add_subparsers(dest="request", required=True)
    export = requests.add_parser("export", help="save their characters and commands in a file")
    delete = requests.add_parser("delete", help="erase them, at once and for good")
    for request in (export, delete):
        request.add_argument("user", type=_user_id, help="their Discord user id")
    export.add_argument("file", nargs="?", help="a new file or a folder (default: this folder)")
    return parser


def _dispatch(options: argparse.Namespace) -> None:
    if options.version:
        from importlib.metadata import version

        print("kingsmark", version("kingsmark"))
    elif options.job == "demo":
        from bot.cli.demo import demo

        demo(options.port)
    elif options.job == "backup":
        from bot.cli.backup import backup

        backup(options.file)
    elif options.job == "restore":
        from bot.cli.restore import restore

        restore(options.file)
    elif options.job == "adopt":
        from bot.cli.adopt import adopt

        adopt(options.application)
    elif options.job == "doctor":
        from bot.cli.doctor import doctor

        doctor(set_aside=options.set_aside)
    elif options.job == "check":
        from bot.cli.check import check

        check(options.file)
    elif options.job == "privacy":
        from bot.cli import privacy

        if options.request == "export":
            privacy.export(options.user, options.file)
        else:
            privacy.delete(options.user)
    else:
        from bot.cli.serve import serve

        serve()
