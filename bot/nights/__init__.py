"""League nights.

A command only stores what is wanted: `door` for people, `rounds` for seatings. The process that
holds the server then makes Discord match it, at a `desk`: the `usher` opens the tables, and the
`crier` posts the overview and the results. So whatever a crash cuts short is finished afterwards.
"""
