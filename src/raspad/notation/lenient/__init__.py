"""Reads orders as people type them. It lists what is harmless, and questions the rest.

reader      takes each line by the canonical short cut if it can, and otherwise hands it to
rows        which gives the line its fate, with the help of
threads/    for whose line it is, and whether it is quoted,
text/       for markup, headings and courtesies,
grammar/    for its orders, and the words that are left unread, and
account/    which records the orders, and asks about what was not read.
"""
