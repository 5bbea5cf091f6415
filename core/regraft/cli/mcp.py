"""`regraft mcp`: Regraft as a coding agent's edit tool."""

from pathlib import Path

import click

from regraft.cli.options import root_option


@click.command()
@root_option("The folder that the tools are confined to.")
def mcp(root: Path) -> None:
    """Serve file tools to a coding agent, over MCP on stdio."""
    try:
        from regraft.mcp.server import build_server
    except ImportError as error:
        if (error.name or "").partition(".")[0] not in ("mcp", "pydantic"):
            raise
        raise click.ClickException(
            "This needs version 2 of the MCP SDK. Install Regraft with its `mcp` extra: "
            "in a clone of it, run pip install '.[mcp]'"
        ) from error
    build_server(root).run("stdio")
