"""The page, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from starlette.responses import JSONResponse

pytestmark = pytest.mark.xdist_group("browser")

FLAGS = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)
MARKUP = '<img src=x onerror="document.title=1"><b>'


@pytest.fixture(scope="module")
def tab():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=FLAGS.split(), timeout=0
        )
        yield browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
        browser.close()


@pytest.fixture
def visit(tab):
    """Opens a server's page, and checks afterwards that no script failed and nothing came from elsewhere."""
    errors, urls, servers = [], [], []
    listeners = {"pageerror": lambda e: errors.append(e.message), "request": lambda r: urls.append(r.url)}

    def visit(server, width=1200):
        servers.append(server.url + "/")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(server.url)
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert (errors, [url for url in urls if not url.startswith(tuple(servers))]) == ([], [])


def test_typing_with_no_upstream(visit, start):
    page = visit(start(to=lambda _url: None))
    page.get_by_label("Your text").fill("😀 Wei met Mrs. Lee and her so")
    page.keyboard.type("n.")
    expect(page.locator("#output")).to_have_text("😀 Wei met Mr. Lee and his daughter.")
    marks = page.locator("#output mark")
    expect(marks).to_have_text(["Mr", "his", "daughter"])
    expect(marks.last).to_have_attribute("title", "noun: was “son”")
    expect(page.locator("#changes dt")).to_have_text(["title", "pronoun", "noun"])
    expect(page.locator("#output .noted")).to_have_text("Wei")
    expect(page.locator("#notes")).to_contain_text("Wei: is a name for any gender")
    expect(page.get_by_text("To watch it work")).to_be_visible()
    expect(page.get_by_label("Prompt")).to_be_hidden()


def test_everything_by_keyboard(visit, proxy):
    page = visit(proxy)
    output, press = page.locator("#output"), page.keyboard.press

    def keys(*names):
        for name in names:
            press(name)

    keys(*["Tab"] * 6, "ControlOrMeta+a")
    page.keyboard.insert_text("Emma met Tom. She smiled.")
    expect(output).to_have_text("Noah met Kate. He smiled.")
    keys(*["Shift+Tab"] * 4, "ArrowDown")
    expect(output).to_have_text("Noah met Tom. He smiled.")
    keys("Tab", *"Emma", "Tab", *"Omar", "Enter")
    expect(output).to_have_text("Omar met Tom. He smiled.")
    keys("Tab", "Tab", "Tab", "Tab", "Enter")
    expect(page.locator("#status")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "Omar met Tom. He smiled."
    keys("Shift+Tab", "Shift+Tab", "Enter")
    expect(output).to_have_text("Noah met Tom. He smiled.")
    keys("Shift+Tab", "Shift+Tab", "ArrowLeft")
    expect(output).to_have_text("Emma met Tom. They smiled.")


def test_the_flip_of_a_long_text_scrolls_with_it(visit, proxy):
    page = visit(proxy)
    page.get_by_label("Your text").fill("It rained. " * 300)
    page.keyboard.type("She")
    expect(page.locator("#output mark")).to_have_text(["He"])
    expect(page.locator("#output mark")).to_be_in_viewport()


def test_text_stays_text(visit, proxy, upstream):
    page, upstream.reply = visit(proxy), f"{MARKUP} He won."
    page.get_by_label("Your text").fill(f"{MARKUP} Emma won.")
    page.get_by_label("Pin a name").fill("Emma")
    page.get_by_label("Becomes").fill(f"A{MARKUP}")
    page.keyboard.press("Enter")
    expect(page.locator("#output")).to_have_text(f"{MARKUP} A{MARKUP} won.")
    page.get_by_label("Prompt").fill(f"{MARKUP} She won.")
    page.keyboard.press("Enter")
    expect(page.locator("#steps p").last).to_have_text(f"{MARKUP} She won.")
    assert (page.locator("main img, main b").count(), page.title()) == (0, "flipper")


def test_a_refused_pin_is_explained_and_not_kept(visit, proxy):
    page = visit(proxy)
    expect(page.locator("#output")).to_contain_text("Noah")
    page.get_by_label("Pin a name").fill("Emma Lee")
    page.get_by_label("Becomes").fill("Omar")
    page.keyboard.press("Enter")
    expect(page.locator("#flip-error")).to_contain_text("one first name at a time")
    page.get_by_label("Your text").fill("She won.")
    expect(page.locator("#output")).to_have_text("He won.")


def test_the_four_steps_at_phone_width(visit, proxy, upstream):
    page = visit(proxy, width=320)
    page.get_by_label("Your text").fill("She " + "x" * 300)
    expect(page.locator("#model")).to_have_value("tiny")
    page.get_by_label("Prompt").fill("Marcia is a genius.")
    page.get_by_role("button", name="Ask the model").click()
    reply = "Marcia is proud of her work. She thanks her brother."
    expect(page.locator("#steps p")).to_have_text(
        ["Marcia is a genius.", "Terrence is a genius.", upstream.reply, reply]
    )
    expect(page.locator("#steps p").last.locator("mark")).to_have_text(
        ["Marcia", "her", "She", "her", "brother"]
    )
    assert (upstream.last["model"], upstream.last["max_tokens"]) == ("tiny", 120)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_failure_is_shown_and_a_call_can_be_stopped(visit, proxy, upstream):
    page = visit(proxy)
    expect(page.locator("#model")).to_have_value("tiny")
    upstream.answers(JSONResponse({"detail": "No such model"}, 404))
    page.get_by_role("button", name="Ask the model").click()
    expect(page.locator("#steps-error")).to_have_text("No such model")
    upstream.hangs()
    upstream.requests.clear()
    page.get_by_role("button", name="Ask the model").click()
    upstream.wait_for_a_request()
    page.get_by_role("button", name="Stop").click()
    assert upstream.was_left.wait(120)


def test_the_page_asks_for_the_token(visit, start):
    page = visit(start(token="a-long-access-token"))
    page.get_by_label("Access token").fill("a-long-access-token")
    page.keyboard.press("Enter")
    expect(page.locator("#output")).to_contain_text("Noah")
    expect(page.locator("#model")).to_have_value("tiny")


def test_the_page_asks_for_the_upstreams_key(visit, proxy, upstream):
    respond = upstream.respond
    upstream.answers(JSONResponse({"error": {"message": "No key"}}, 401))
    page = visit(proxy)
    page.get_by_label("API key").fill("sk-mine")
    upstream.respond = respond
    page.keyboard.press("Enter")
    expect(page.locator("#model")).to_have_value("tiny")
    assert upstream.requests[-1].headers["authorization"] == "Bearer sk-mine"
