"""Steps → one HTML document, through the templates and the phrase catalogues."""
