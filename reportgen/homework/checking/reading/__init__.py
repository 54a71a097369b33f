"""An answer's text → statements, which do not yet know their node."""
