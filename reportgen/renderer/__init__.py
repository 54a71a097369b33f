"""Tree → DOT → SVG, PNG and PDF. Nothing is imported here, so the engine can start early."""
