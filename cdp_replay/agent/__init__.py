"""The browser as an agent drives it, and as tools for a model. docs/agents.md describes both."""
