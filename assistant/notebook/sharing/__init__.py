"""One real table, many phones: a public log, each seat's private part, and the record that they make."""
