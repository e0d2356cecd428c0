"""All that a confirmed loss rests on, besides the rules. It shares no code with the solvers."""
