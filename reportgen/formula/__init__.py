"""Formulas as data: exact numbers, expressions that evaluate, and lines that are true as printed."""
