"""Our replay against Playwright and @puppeteer/replay. docs/performance.md has the method."""
