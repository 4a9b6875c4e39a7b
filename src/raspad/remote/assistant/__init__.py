"""Gives an assistant one hosted seat, as the tools of an MCP server. Only `server` needs the extra `llm`."""
