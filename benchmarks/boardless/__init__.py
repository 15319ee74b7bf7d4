"""A game without a board, and opponents for it, on which the advice is measured."""
