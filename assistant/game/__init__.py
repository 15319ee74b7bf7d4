"""The virtual game without its pages: who sits at a table, what each device may do, and the pace."""
