"""Pictures of cards, deals, standings and ratings.

Each is laid out as a `Sheet` of plain shapes. Pillow is loaded only when a sheet is painted, so a
process that hands the drawing to a worker never pays for it.
"""
