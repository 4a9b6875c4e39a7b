"""What people type. Each heuristic is a named function, with an example of the text that it is for.

A submission goes through these steps:

    reader      takes each line by the canonical short cut if it can, and otherwise hands it to
    lines       which keeps what earlier lines mean for this one (`authors`, `quotations`), and asks
    markup      for its plain text,
    headings    whether it only names a power or a phase,
    clauses     for its orders (`openings`, `points`, `grammar`, `endings`, `remarks`) and its `chat`, and
    meaning     which of the `candidates` for each order the judge accepts.

The grammar's parts (`places`, `units`, `journeys`) read tokens through a `cursor`, and make `drafts`.
"""
