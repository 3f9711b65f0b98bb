//! `opengame mcp`.
