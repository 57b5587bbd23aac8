"""Our replay against Playwright and @puppeteer/replay. docs/measurements.md has the figures.

A run lasts from before its tab opens until the page shows its last text and the tab is closed. Rounds are interleaved,
each begins with another contender, and one warm-up round is discarded. A peer's failed run is reported and left out; a
failed run of ours stops the benchmark. A round trip is one write of commands to the browser, set-up included. The
Django admin has a fast password hasher. After its second replay our headless browser keeps a blank tab, where the other
contenders open a window each time.
"""
