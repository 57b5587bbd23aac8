from cdp_replay.compiler.imports.draft import Draft
from cdp_replay.recipe.files import dump_recipe
from cdp_replay.recipe.model import Step

TOKEN, KEY = "pX4mK9vTq2ZrB7wLc5Nd8Ys", "Hs8bQ3yFj6RkW2zGn9Vt4Mc"


def test_a_token_and_a_generated_value_become_secrets_and_a_reference_does_not():
    draft = Draft("meter", "chrome", 3)
    draft.navigate(f"https://a.example/read?unit=4&access_token={TOKEN}")
    for name, text in (("tunnus", KEY), ("viite", "RF18539007547034")):
        draft.add(Step(action="type", selector=f"#{name}", **draft.typed(text, name, f"#{name}")))
    recipe = draft.finish().recipe
    assert recipe.steps[0].url == "https://a.example/read?unit=4&access_token={{token}}"
    assert [param.default for param in recipe.params] == [None, None, "RF18539007547034"]
    assert not [secret for secret in (TOKEN, KEY) if secret in dump_recipe(recipe)]
