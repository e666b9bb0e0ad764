"""Two real app processes on one Postgres, with a fresh copy of the demo for each test."""

import asyncio
import inspect
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest

from bench.rig import campaigns
from bench.rig.stage import staged
from bench.rig.tables import seated
from tests.servers import first_run_in


@pytest.fixture(scope="session", autouse=True)
def run():
    """Runs a coroutine. In a thread, since Playwright keeps an event loop going in this one."""
    runner = asyncio.Runner()
    with ThreadPoolExecutor(1) as thread:
        yield lambda coroutine: thread.submit(runner.run, coroutine).result()
        thread.submit(runner.close).result()


def pytest_pyfunc_call(pyfuncitem):
    test, given = pyfuncitem.obj, pyfuncitem.funcargs
    if not inspect.iscoroutinefunction(test):
        return None
    given["run"](test(**{name: given[name] for name in inspect.signature(test).parameters}))
    return True


@pytest.fixture(scope="session")
def stage(tmp_path_factory):
    with staged(copy_of=first_run_in(tmp_path_factory).data_dir) as made:
        yield made


@pytest.fixture(scope="session")
def servers(run, stage):
    stack = AsyncExitStack()
    try:
        yield [run(stack.enter_async_context(stage.sitch())) for _ in range(2)]
    finally:
        run(stack.aclose())


@pytest.fixture
def demo(stage, servers):
    return campaigns.copies(stage)[0]


@pytest.fixture
def seats(run, servers, demo):
    """Browsers by their seat's name, all on the first server."""
    taken = run(seated(servers[0].port, demo))
    yield taken

    async def hang_up():
        for browser in taken.values():
            browser.hang_up()

    run(hang_up())
