"""The size of our snapshots against Playwright's, on the Django admin.

The viewport is 1280x800. Controls are compared by role and name, apart from case and spacing, and options count as
controls.
"""
