"""Nights and tournaments: who is in, who meets whom, reported scores, and how it all came out.

A command only stores what is wanted. `delivery` then makes Discord match it, so
that whatever a crash cuts short is finished afterwards.
"""
