"""The processes that the browsers' benchmark calls. Each prints its links as a line of JSON.

python -m tests.benchmarks.browser_hosts window           the real application, at Take 4
python -m tests.benchmarks.browser_hosts tables GAME...   nearby tables, watched by their host
python -m tests.benchmarks.browser_hosts bare             aiohttp alone, as a baseline
"""

import asyncio
import json
import os
import sys
import time

WEB = ("qtgames.web", "aiohttp", "segno")
BARE_PAGE = """<meta name="viewport" content="width=device-width"><body style="height: 100vh">
<script>const socket = new WebSocket(`ws://${location.host}/socket`);
socket.onmessage = (event) => { window.heard = Number(event.data); };
onpointerup = () => socket.send("tap");</script>"""


def say(value):
    print(json.dumps(value), flush=True)


def window():
    """It invites a browser on a line of input, and first says what it had loaded by then."""
    from qtgames.client.membership import Membership
    from qtgames.ui.launch import Launch
    from qtgames.ui.startup import app

    async def invite_when_told(member):
        await asyncio.to_thread(sys.stdin.readline)
        say([name for name in sys.modules if name.startswith(WEB)])
        from qtgames.web.gateway import invite

        say((await invite(member)).link.url)

    async def enter_first(member, channel):
        Membership.enter = enter
        await member.enter(channel)
        member.tasks.start(invite_when_told(member))

    enter, Membership.enter = Membership.enter, enter_first
    app.run(Launch("Alice", "p2p", new="Bench", game="take4"))


async def tables(*games):
    """It starts the games on a line of input."""
    import qtgames

    async with qtgames.connect("p2p", name="Alice") as lobby:
        sessions = [await lobby.create(f"Table {n}", game=game) for n, game in enumerate(games)]
        for session in sessions:
            await session.stand()
        say([await qtgames.invite_browser(session) for session in sessions])
        await asyncio.to_thread(sys.stdin.readline)
        for session in sessions:
            if session.view.game != "mazewar":
                await session.start()
        await asyncio.Event().wait()


def as_the_application(work):
    """On Qt's event loop, which is where a window's guests play, and costs more than Python's."""
    from qtgames.ui.startup.application import start_qt
    from qtgames.ui.startup.event_loop import new_loop
    from qtgames.ui.startup.garbage_collection import collecting_on_this_thread

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = start_qt()
    with collecting_on_this_thread(), asyncio.Runner(loop_factory=lambda: new_loop(app)) as runner:
        runner.run(work)


async def bare():
    """Each message is answered with the time at which it came."""
    from aiohttp import web

    async def answer(request):
        if request.path != "/socket":
            return web.Response(text=BARE_PAGE, content_type="text/html")
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        async for _message in socket:
            await socket.send_str(str(time.monotonic()))
        return socket

    server = await asyncio.get_running_loop().create_server(web.Server(answer), "127.0.0.1", 0)
    say(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")
    await server.serve_forever()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["window"]:
            window()
        case ["tables", *games]:
            as_the_application(tables(*games))
        case ["bare"]:
            asyncio.run(bare())
