"""`textlayer serve`: a page to drop files on, and an HTTP interface for other programs."""
