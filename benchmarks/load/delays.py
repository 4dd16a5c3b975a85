"""How long the people at a table waited. What never came counts as having come at `end`."""


def response_delay(interaction, end):
    """From a tap to its first response, which may be only a deferral."""
    return (interaction.answered or end) - interaction.created


def answer_delay(move, end):
    """From a tap until the mover's hand shows the move."""
    return (move.confirmed or end) - move.attempts[0].created


def prompt_delays(party, moves, end):
    """From a tap to the next person's prompt, where the bot has no reason to pause."""
    for move in moves:
        tapped = move.attempts[0].created
        later = {n: at for n, at in party.prompted[move.table].items() if n > move.decision}
        if move.decision + 1 in later:
            yield later[move.decision + 1] - tapped
        elif not later and move.table not in party.endings:
            yield end - tapped


def pauses(party, moves):
    """From a tap to the next person's prompt, where a deal or a computer's move comes between."""
    for move in moves:
        offered = party.prompted[move.table]
        following = min((n for n in offered if n > move.decision), default=0)
        if following > move.decision + 1:
            yield offered[following] - move.attempts[0].created


def board_delays(party, moves, end):
    """From a tap until the channel shows that move, or a later one."""
    for move in moves:
        shown = (each.time for each in party.boards[move.table] if each.decision > move.decision)
        yield next(shown, party.endings.get(move.table, end)) - move.attempts[0].created
