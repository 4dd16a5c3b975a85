from tests.support.judging import plain_club, pool, processes

__all__ = ["plain_club", "pool", "processes"]
