"""Homework: setting a class's exercises, and judging the answers."""
