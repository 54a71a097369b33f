"""Marks the returned workbooks of a class set."""
