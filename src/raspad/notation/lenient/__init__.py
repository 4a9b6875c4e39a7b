"""What people type. Each heuristic is a named function, with an example of the text that it is for.

A submission goes through these steps:

    reader      takes each line by the canonical short cut if it can, and otherwise hands it to
    lines       which keeps what earlier lines mean for this one (`authors`, `posts`, `quotations`), and asks
    markup      for its plain text,
    wrapping    whether it goes on with the line above (for `rejoining`),
    headings    whether it only names a power or a phase (or one of the `senders`, or `sections`),
    ranking     whether it is a list of `choices` (or one of an amendment's `withdrawals`),
    clauses     for its orders (`openings`, `points`, `grammar`, `endings`, `remarks`) and its `chat`, and
    bodies      whether the rest may bear on an order (`mentions`, `governing`). Then
    recording   writes each order in the `ledger`, with the `meaning` that the judge accepts of its `candidates`, and
    settling    decides at the end between several orders for one unit.

The grammar's parts (`places`, `units`, `journeys`) read tokens through a `cursor`, and make `drafts`.
"""
