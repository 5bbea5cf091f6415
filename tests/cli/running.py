"""Ways to run the command."""

import os
import subprocess
import sys

from click.testing import CliRunner

from regraft.cli import main


def run(*arguments, reply=None, color=False):
    return CliRunner().invoke(main, arguments, reply, color=color, catch_exceptions=False)


def apply(reply, *arguments, color=False):
    return run("apply", *arguments, reply=reply, color=color)


def regraft(*arguments, env=None, **options):
    """In a process of its own."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 60} | options
    command = [sys.executable, "-m", "regraft", *arguments]
    return subprocess.run(command, env=os.environ | (env or {}), **options)
