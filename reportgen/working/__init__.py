"""Trace → steps, each holding a formula. Reports, workbooks and the checker all read these."""
