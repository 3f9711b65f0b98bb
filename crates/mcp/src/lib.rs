//! An MCP server, through which the user's own agent makes games.
