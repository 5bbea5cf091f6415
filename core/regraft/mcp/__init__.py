"""Regraft as a coding agent's file tools. Only `server` imports the MCP SDK."""
