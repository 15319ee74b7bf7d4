"""Who sits at a virtual game, what each device may see and do, and when computers move.

A solo game is a table with one person. Everything here is pure: the time and chance are arguments.
"""
