"""Formulas as data: exact numbers, expressions that evaluate, and lines true as printed."""
