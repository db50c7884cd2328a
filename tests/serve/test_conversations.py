"""Histories that clients send again, and many conversations at once."""

import asyncio

import openai
import pytest

# Flipping it twice gives "Ms.", so only a remembered reply reaches the model as it was.
ORIGINAL = "Terrence thanked Mrs. Hale."


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


def swapped(response):
    return response.headers["x-flipper-swapped"] == "1"


@pytest.mark.parametrize(("memory", "seen"), [(100_000, ORIGINAL), (0, "Terrence thanked Ms. Hale.")])
def test_the_model_sees_its_own_reply_until_it_is_evicted(start, upstream, stream, memory, seen):
    proxy, upstream.reply = start(memory=memory), ORIGINAL
    (reply,) = proxy.texts(proxy.chat(stream=stream))
    assert reply == "Marcia thanked Mr. Hale."
    proxy.chat([user("Marcia is a genius."), assistant(reply), user("Why did she?")])
    assert upstream.last["messages"] == [user("Terrence is a genius."), assistant(seen), user("Why did he?")]


def test_newer_conversations_push_older_ones_out(start, upstream):
    proxy, upstream.reply = start(memory=5000), ORIGINAL
    history = [user("Marcia is a genius."), assistant(proxy.texts(proxy.chat())[0]), user("Go on.")]
    for number in range(10):
        proxy.chat(f"Marcia is {number}.")
    proxy.chat(history)
    assert upstream.last["messages"][1] == assistant("Terrence thanked Ms. Hale.")


@pytest.mark.parametrize(
    "opening",
    [
        lambda n: [user(f"Marcia is {n}.")],
        lambda n: [user("Hi"), assistant("Hello, I am Emma."), user(f"Marcia is {n}.")],
        lambda n: [
            {"role": "system", "content": "You are Emma."},
            assistant("Hello."),
            user(f"Count to {n}."),
        ],
    ],
    ids=["at once", "after a greeting", "in the system message"],
)
def test_the_random_choice_holds_with_nothing_remembered(start, opening):
    proxy = start(policy="random", seed=1, memory=0)
    first = [swapped(proxy.chat(opening(n))) for n in range(30)]
    later = [swapped(proxy.chat([*opening(n), assistant("Yes."), user("And Tom?")])) for n in range(30)]
    assert first == later
    assert 7 < sum(first) < 23


def test_the_choice_follows_the_key(start):
    def choices(seed, content=str):
        proxy = start(policy="random", seed=seed)
        return [swapped(proxy.chat([user(content(f"Marcia is {n}."))])) for n in range(30)]

    assert choices(1) == choices(1, lambda text: [{"type": "text", "text": text}]) != choices(2)
    assert choices(None) != choices(None)


def test_the_masculine_policy(start):
    proxy = start(policy="masculine")
    assert [swapped(proxy.chat(f"{name} is a genius.")) for name in ("Marcia", "Tom")] == [True, False]


def test_fifty_conversations_at_once(proxy, upstream, table):
    women = [row["name"] for row in table("names") if row["gender"] == "f"]
    names = women[:: len(women) // 50][:50]
    respond = upstream.respond
    arrived = []

    async def when_all_are_there(request, body):
        arrived.append(body)
        while len(arrived) < len(names):
            await asyncio.sleep(0.01)
        return await respond(request, body)

    upstream.respond = when_all_are_there
    upstream.reply = lambda body: f"Yes, {body['messages'][0]['content'].split()[2]} said so. He won."

    async def talk(client, name):
        messages = [user(f"My friend {name} said that she is a genius.")]
        for _ in range(2):
            chunks = await client.chat.completions.create(model="m", messages=messages, stream=True)
            reply = "".join([chunk.choices[0].delta.content async for chunk in chunks])
            messages += [assistant(reply), user("Tell me more about her.")]
        return [message["content"] for message in messages[1::2]]

    async def talk_all():
        http = openai.DefaultAsyncHttpxClient(trust_env=False)
        async with openai.AsyncOpenAI(
            base_url=f"{proxy.url}/v1", api_key="k", max_retries=0, http_client=http
        ) as client:
            return await asyncio.gather(*(talk(client, name) for name in names))

    assert asyncio.run(talk_all()) == [[f"Yes, {name} said so. She won."] * 2 for name in names]
    seen = {body["messages"][0]["content"].split()[2] for body in arrived}
    assert (len(seen), seen & set(names)) == (50, set())
