"""Arranging a lobby: who sits where, and on what terms."""

from collections.abc import Mapping
from dataclasses import replace
from zlib import crc32

from bot.core.model import Person
from bot.tables import seating
from bot.tables.dealer import Dealer
from bot.tables.model import NoticeReason, Table, TableFacts
from bot.tables.terms import Setup
from euchre.game import Game
from euchre.house_rules import TABLE_SIZES, HouseRules
from euchre.refusal import Refusal
from euchre.seats import Seat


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
    """Change places with whoever has that seat, if anyone does."""
    if seat not in table.variant.seats:
        raise seating.no_such_seat(table)
    mine = seating.seated(table, user_id).seat
    return reseat(table, {mine: seat, seat: mine})


def shuffle(table: Table, dealer: Dealer) -> Table:
    return reseat(table, dealer.seating(table.variant))


def partner(table: Table, user_id: int, partner_id: int) -> Table:
    """Move to that person's side: to a free seat if it has one."""
    people = lineup(table)
    theirs = next((seat for seat, each in people.items() if each.id == partner_id != user_id), None)
    if theirs is None:
        raise Refusal("That person has no seat at this table now.")
    if not (seats := table.variant.partners_of(theirs)):
        raise Refusal("With two or three players, nobody has a partner.")
    if seating.seated(table, user_id).seat in seats:
        return table
    return swap(table, user_id, min(seats, key=lambda seat: seat in people))


def pair_up(table: Table, user_id: int, *, partners: bool) -> Table:
    """Seat the only two people at a table as partners, or as opponents."""
    mine = seating.seated(table, user_id).seat
    if len(table.sitters) != 2:
        raise Refusal("Someone has come or gone since I asked. Tap **Fill with computers** again.")
    [friend] = (sitter for sitter in table.sitters if sitter.seat != mine)
    if partners:
        return partner(table, user_id, friend.user_id)
    if table.variant.are_partners(mine, friend.seat):
        return swap(table, user_id, table.variant.left_of(friend.seat))
    return table


def fits_smaller(table: TableFacts) -> bool:
    """Whether those who have sat down are just enough for a smaller table."""
    people = len(table.sitters)
    return people in TABLE_SIZES and people < table.variant.players


def fit_to_sitters(table: Table, players: int) -> Table:
    """Make it a table for just the people who have sat down."""
    if len(table.sitters) != players or not fits_smaller(table):
        raise Refusal("Someone has come or gone, so that button no longer fits this table.")
    return _with_rules(replace(table, held=()), table.rules.changed({"players": players}))


def _with_rules(table: Table, rules: HouseRules) -> Table:
    """A lobby with other rules. If they change its size, people keep their seats where they can."""
    people, variant = lineup(table), rules.variant
    if len(people) > variant.players:
        raise Refusal(f"{len(people)} people have seats here, too many for {variant.players}.")
    if variant.players != table.variant.players:
        table = replace(table, series_wins=(), computer_seats=0, motion=None)
    free, moves = [seat for seat in variant.seats if seat not in people], {}
    for seat in people.keys() - variant.seats:
        same_side = [each for each in free if variant.side_of(each) == table.variant.side_of(seat)]
        moves[seat] = (same_side or free)[0]
        free.remove(moves[seat])
    return replace(reseat(table, moves), game=Game(rules))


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
        table = replace(table, series_wins=())
    table = replace(_with_rules(table, setup.rules), terms=setup.terms)
    sitters = tuple(replace(sitter, agreed=sitter.user_id == user_id) for sitter in table.sitters)
    # One mention does for a run of changes.
    told = all(sitter.agreed == (sitter.user_id == user_id) for sitter in table.sitters)
    table = replace(table, sitters=sitters)
    return table if told else table.with_notice(NoticeReason.NEW_TERMS)


def terms_digest(setup: Setup) -> int:
    """What an OK button carries, so that it agrees only to the terms shown beside it."""
    return crc32(repr(setup).encode())


def agree(table: Table, user_id: int, digest: int) -> Table:
    check_player(table, user_id, organiser=False)
    if digest != terms_digest(table.setup):
        raise Refusal("The rules have changed again. Read them, and tap **OK** once more.")
    sitters = (replace(s, agreed=s.agreed or s.user_id == user_id) for s in table.sitters)
    return seating.deal_if_ready(replace(table, sitters=tuple(sitters)))
