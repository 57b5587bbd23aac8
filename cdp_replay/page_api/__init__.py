"""The page API: tabs that a program drives by hand, under the names that Playwright has made familiar."""
