"""Editors on two real server processes, one of which is killed."""

import asyncio
import json
from contextlib import suppress
from urllib.parse import urlencode

from bench.chaos import writers
from bench.chaos.ledger import Ledger
from bench.chaos.replicas import Replica
from bench.chaos.screens import Screen


async def sync(replica, browser):
    path = f"{browser.seat}sync/?place=note:private"
    with browser:
        answer = await browser.request("POST", path, urlencode(replica.outgoing()))
    replica.receive(json.loads(answer.body))


async def test_writing_through_two_processes_and_a_kill_keeps_each_word_once(servers, seats):
    gabi, words, recovered = seats["Gabi"], [], asyncio.Event()

    async def write(port, mark):
        replica, last = Replica(), False
        await sync(replica, gabi.through(port))
        while not last:
            last = recovered.is_set()
            words.append(f"{mark}{len(words)}")
            replica.append(f" {words[-1]} ")
            with suppress(*() if last else (OSError, EOFError)):
                await sync(replica, gabi.through(port))
            await asyncio.sleep(0.05)

    async with Screen(lambda: gabi.through(servers[1].port), "character") as page:
        async with asyncio.TaskGroup() as writers:
            for server, mark in zip(servers, "ab", strict=True):
                writers.create_task(write(server.port, mark))
            await page.until(lambda: len(words) > 10)
            servers[0].kill()
            await servers[0].start_again()
            recovered.set()
        reader = Replica()
        await sync(reader, gabi.through(servers[0].port))
        assert sorted(reader.text.split()) == sorted(words)
        await page.until(lambda: reader.text in page.html)


async def test_the_reckoning_notices_lost_words_and_doubled_ones(stage, demo, seats):
    def run(change):
        with stage.connect() as database:
            database.execute(f"UPDATE {change} WHERE campaign_id = %s", [demo.id])

    writer = writers.Writer(Ledger(stage, demo), lambda: seats["Gabi"])
    await writer.sync()
    await writer.type()
    run("campaign_sharedtext SET lineage = 'restarted'")
    for _ in range(2):
        await writer.type()
    first, _, last = writer.kept
    await writer.take_out(last)
    assert (writers.reckon([writer]), await writer.agrees()) == ((0, 0), True)
    # The second word is gone, the last is back, and the first is there twice.
    run(f"campaign_note SET text = '{first}{first}{last}'")
    assert writers.reckon([writer]) == (2, 1)
