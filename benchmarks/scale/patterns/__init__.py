"""Every regular expression in the package, on long runs of the text that is hardest for it."""

from benchmarks.scale.patterns import in_python, in_scripts


async def patterns(site, folder, shrink):
    """None may take more than twice as long for each character when its text is four times as long."""
    python, scripts = in_python.collect(), in_scripts.collect()
    slow = [*in_python.too_slow(python), *in_scripts.too_slow(scripts)]
    return {"python": len(python), "scripts": len(scripts), "superlinear": slow, "holds": not slow}
