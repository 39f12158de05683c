"""Many tables of six on two workers: the GM is on Table, and each player on Play."""

import asyncio
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from statistics import median

from tests.benchmarks.phones import Phone
from tests.benchmarks.scenes import A_HIT, Table, random
from tests.benchmarks.timing import Row, p95
from tests.running import Visitor

TABLES, IDLE_TABLES = (25, 40, 50, 150), 500
SECONDS, ACTS_EVERY, GRACE = 30, 3, 60
IDLE_SECONDS = 90  # in which each request is held twice


def restart(site):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    site.kill()
    site.start("--workers", "2")


def made(count, make):
    with ThreadPoolExecutor(3) as pool:
        return list(pool.map(lambda _: make(), range(count)))


@asynccontextmanager
async def listening(phones):
    """Each opens its page and waits for news, until all have seen the others arrive."""
    tasks = []
    for phone in phones:
        await phone.draw()
        tasks.append(asyncio.create_task(phone.keep_up()))
    await asyncio.sleep(5)
    while time.monotonic() - max(phone.drawn[-1][1] for phone in phones) < 1:
        await asyncio.sleep(1)
    yield
    for task in tasks:
        assert task.cancel(), task.exception()
    await asyncio.wait(tasks)


async def attack(phones):
    """Returns when each attack was due, the version that it made, and who was to see it."""
    start, attacks = time.monotonic() + random.random() * ACTS_EVERY, []
    for due in (start + n * ACTS_EVERY for n in range(SECONDS // ACTS_EVERY)):
        await asyncio.sleep(due - time.monotonic())
        attacker = random.choice(phones[1:])
        if version := await attacker.tap("roll?what=unarmed", **A_HIT):
            attacks += [(due, version, each) for each in phones if each is not attacker]
    return attacks


async def fight(site, tables):
    """Milliseconds from each attack to each other screen, and any errors."""
    seated = [
        [
            Phone(site, table.gm, table.url + "fight/"),
            *(
                Phone(site, p, s + "play/")
                for p, s in zip(table.players, table.sheets, strict=True)
            ),
        ]
        for table in tables
    ]
    phones = [phone for each in seated for phone in each]
    async with listening(phones):
        owed = [each for listed in await asyncio.gather(*map(attack, seated)) for each in listed]
        end = time.monotonic() + GRACE
        while time.monotonic() < end and any(p.drawn[-1][0] < v for _, v, p in owed):
            await asyncio.sleep(0.5)
    delays = [(phone.saw(version) - due) * 1000 for due, version, phone in owed]
    return delays, [error for phone in phones for error in phone.errors]


def many_tables(site):
    restart(site)
    yield from fights(site, made(max(TABLES), lambda: Table(site, log=8).make_endless()))


def fights(site, tables):
    restart(site)  # or it would still be making the new sheets' PDFs ahead
    alone = median(asyncio.run(fight(site, tables[:1]))[0])
    for count in TABLES:
        delays, errors = asyncio.run(fight(site, tables[:count]))
        unseen, slow = delays.count(float("inf")), p95(delays)
        yield Row(f"{count} tables: errors, or attacks never seen", len(errors) + unseen, 0)
        detail = f"{slow:.0f} ms against {alone:.0f} ms; median {median(delays):.0f} ms"
        yield Row(f"{count} tables: delivery p95 / one table's median", slow / alone, 10, detail)


def empty_table(site):
    gm, players = Visitor(site), [Visitor(site) for _ in range(5)]
    url = gm.found()
    invitation = gm.invitation(url)
    for number, player in enumerate(players):
        player.go(invitation, "join", name=f"Player {number}")
    for each in (gm, *players):
        each.connection.close()
    return [Phone(site, gm, url + "fight/"), *(Phone(site, each, url + "log/") for each in players)]


async def idle(site, tables):
    """The share of a core that the server takes."""

    def spent():
        return sum(times.user + times.system for _, times in site.ask("cpu_times"))

    async with listening([phone for table in tables for phone in table]):
        before, start = spent(), time.monotonic()
        await asyncio.sleep(IDLE_SECONDS)
        return (spent() - before) / (time.monotonic() - start)


def idle_tables(site):
    restart(site)
    tables = made(IDLE_TABLES, lambda: empty_table(site))
    yield Row(f"{IDLE_TABLES} idle tables, cores", asyncio.run(idle(site, tables)), 0.1)
    errors = sum(len(phone.errors) for table in tables for phone in table)
    yield Row(f"{IDLE_TABLES} idle tables: errors", errors, 0)
