"""Arranging a lobby: who sits where, and on what terms."""

from collections.abc import Mapping
from dataclasses import replace
from zlib import crc32

from bot.core.model import Person
from bot.tables import seating
from bot.tables.model import NoticeReason, Table, TableFacts
from bot.tables.terms import Setup
from euchre.game import Game
from euchre.house_rules import HouseRules
from euchre.refusal import Refusal
from euchre.seats import SEATS, Seat, partner_of


def lineup(table: TableFacts) -> dict[Seat, Person]:
    """Who has each seat of a lobby, or has it held for them."""
    people = {each.seat: each.person for each in table.held}
    people |= {sitter.seat: Person(sitter.user_id, sitter.name) for sitter in table.sitters}
    return dict(sorted(people.items()))


def check_player(table: Table, user_id: int, *, organiser: bool) -> None:
    seating.check_lobby(table)
    if not organiser:
        seating.seated(table, user_id)


def is_host(table: TableFacts, user_id: int) -> bool:
    return any(sitter.host and sitter.user_id == user_id for sitter in table.sitters)


def check_host(table: Table, user_id: int, *, organiser: bool) -> None:
    seating.check_lobby(table)
    if not (organiser or is_host(table, user_id)):
        raise Refusal("That is for whoever opened this table, or an organiser.")


def reseat(table: Table, moves: Mapping[Seat, Seat]) -> Table:
    """Move people, and held seats, from each seat named to another."""
    sitters = (replace(s, seat=moves.get(s.seat, s.seat)) for s in table.sitters)
    held = (each._replace(seat=moves.get(each.seat, each.seat)) for each in table.held)
    return replace(table, sitters=tuple(sorted(sitters, key=lambda s: s.seat)), held=tuple(held))


def swap(table: Table, user_id: int, seat: Seat) -> Table:
    mine = seating.seated(table, user_id).seat
    return reseat(table, {mine: seat, seat: mine})


def partner(table: Table, user_id: int, partner_id: int) -> Table:
    """Change places with whoever is opposite that person."""
    for seat, person in lineup(table).items():
        if person.id == partner_id != user_id:
            return swap(table, user_id, partner_of(seat))
    raise Refusal("That person has no seat at this table now.")


def pair_up(table: Table, user_id: int, *, partners: bool) -> Table:
    """Seat the only two people at a table as partners, or as opponents."""
    mine = seating.seated(table, user_id).seat
    if len(table.sitters) != 2:
        raise Refusal("Someone has come or gone since I asked. Tap **Fill with computers** again.")
    [theirs] = (sitter.seat for sitter in table.sitters if sitter.seat != mine)
    if partners == (theirs == partner_of(mine)):
        return table
    return swap(table, user_id, partner_of(theirs) if partners else (theirs + 1) % len(SEATS))


def free_seat(table: Table, user_id: int) -> Table:
    if table.held_for(user_id):
        return seating.stop_waiting(table, user_id)
    if not table.seated(user_id):
        raise Refusal("That person has no seat at this table now.")
    return seating.leave(table, user_id)


def change_setup(table: Table, user_id: int, setup: Setup) -> Table:
    """Change a lobby's rules and terms. Everyone else who has sat down must then agree."""
    if setup == table.setup:
        return table
    if setup.terms.best_of != table.terms.best_of:
        table = replace(table, north_south_wins=0, east_west_wins=0)
    table = replace(table, game=Game(setup.rules), terms=setup.terms)
    sitters = tuple(replace(sitter, agreed=sitter.user_id == user_id) for sitter in table.sitters)
    # One mention does for a run of changes.
    told = all(sitter.agreed == (sitter.user_id == user_id) for sitter in table.sitters)
    table = replace(table, sitters=sitters)
    return table if told else table.with_notice(NoticeReason.NEW_TERMS)


def terms_digest(table: TableFacts, rules: HouseRules) -> int:
    """What an OK button carries, so that it agrees only to the terms shown beside it."""
    return crc32(repr(Setup(rules, table.terms)).encode())


def agree(table: Table, user_id: int, digest: int) -> Table:
    check_player(table, user_id, organiser=False)
    if digest != terms_digest(table, table.rules):
        raise Refusal("The rules have changed again. Read them, and tap **OK** once more.")
    sitters = (replace(s, agreed=s.agreed or s.user_id == user_id) for s in table.sitters)
    return seating.deal_if_ready(replace(table, sitters=tuple(sitters)))
