import pytest


@pytest.fixture
def plain_club(new_club):
    """Opens a club where no picture is drawn, which halves the cost of a game.

    Its judge stands down while `judge_works` is false, even across a restart. Its workers have
    the test's own priority, since on a busy machine a lower one starves them.
    """

    async def open_plain(**options):
        club = await new_club(**options)
        club.judge_works, new_bot = True, club._new_bot

        def governed(bot):
            parts = bot.services
            parts.judging.may_work = lambda: club.judge_works
            for workers in (parts.judging.worker, parts.thinkers, parts.workers):
                workers.niceness = 0
            return bot

        governed(club.bot)
        club._new_bot = lambda db: governed(new_bot(db))
        club.deny("attach_files")
        for member in club.members:
            await club.services.people.change(member.id, full_text=True)
        return club

    return open_plain
