"""What evidence costs, and whether Playwright and we read each other's files."""
