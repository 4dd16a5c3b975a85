"""League nights as they are stored: who is in, who sits where, and how the night came out.

A command only stores what is wanted. `bot.delivery.nights` then makes Discord match it, so that
whatever a crash cuts short is finished afterwards.
"""
