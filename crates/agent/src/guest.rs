//! The phases for an agent of the user's own, which takes the model's part through MCP.
