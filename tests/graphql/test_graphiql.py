import json

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 900}, "has_touch": False, "is_mobile": False}


def test_each_step_of_the_opening_example_works(open_page):
    page = open_page(**DESKTOP)
    page.goto("/graphql")
    result = page.locator(".result-window .CodeMirror")

    def run(operation, expected):
        page.locator(".graphiql-execute-button").click()
        page.get_by_role("menuitem", name=operation).click()
        expect(result).to_contain_text(expected)
        (value,) = json.loads(result.evaluate("e => e.CodeMirror.getValue()"))["data"].values()
        return value

    def fill(tab, index, value):
        page.get_by_role("button", name=tab, exact=True).click()
        editor = page.locator(".graphiql-editor-tool .CodeMirror").nth(index)
        editor.evaluate("(e, text) => e.CodeMirror.setValue(text)", json.dumps(value))

    run("Cards", "Attack")
    fill("Headers", 1, {"Authorization": f"Bearer {run('BecomeAGuest', 'token')['token']}"})
    match = run("PlayABot", "createMatch")["match"]
    fill("Variables", 0, {"id": match["id"], "prompt": match["prompt"]})
    assert run("Draw", "makeMove")["match"]["prompt"] > match["prompt"]
    assert run("Follow", "matchChanged")["match"]["id"] == match["id"]
