"""Pictures of cards, tables in play, deals, standings and ratings.

Each is laid out as a `Drawing` of plain shapes. Pillow is loaded only when a drawing is painted, so
a process that leaves the painting to a worker never loads it.
"""
