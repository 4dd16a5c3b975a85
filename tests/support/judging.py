import pickle
from concurrent.futures import Executor, Future

import pytest

from bot.core.runtime import workers
from tests.support.games import stacked

# Barbara goes alone and takes every trick, so that there is little to play or to judge.
SHORT_HAND = stacked("9s Ts Qs Ks 9c/Jh Jd Ah Kh Qh/9d Td Qd Kd Ad/Js Jc Qc Kc Ac", "9h")


class NoProcesses(Executor):
    """Does each job at once, and pickles it as a pool of processes would."""

    def __init__(self, *_, **__):
        self._processes = {}

    def submit(self, *call):
        job, *arguments = pickle.loads(pickle.dumps(call))
        work = Future()
        try:
            work.set_result(pickle.loads(pickle.dumps(job(*arguments))))
        except Exception as error:
            work.set_exception(error)
        return work


@pytest.fixture
def processes():
    """Asked for by a test whose workers must be real processes."""


@pytest.fixture(autouse=True)
def pool(request, monkeypatch):
    """Starting a process, and the simulator's polling for its answer, cost more than most jobs."""
    if "processes" not in request.fixturenames:
        monkeypatch.setattr(workers, "ProcessPoolExecutor", NoProcesses)


@pytest.fixture
def plain_club(new_club):
    """Opens a club with short hands and no pictures, which make a game cheap.

    Its judge stands down while `judge_works` is false, even across a restart. It has the test's
    own priority, since on a busy machine the lowest starves it.
    """

    async def open_plain(shuffles=(SHORT_HAND,) * 2, **options):
        club = await new_club(shuffles=shuffles, **options)
        club.judge_works, new_bot = True, club._new_bot

        def governed(bot):
            bot.services.judging.may_work = lambda: club.judge_works
            bot.services.judging.worker.niceness = 0
            return bot

        governed(club.bot)
        club._new_bot = lambda db: governed(new_bot(db))
        club.deny("attach_files")
        for member in club.members:
            await club.services.people.change(member.id, full_text=True)
        return club

    return open_plain
