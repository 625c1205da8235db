"""Picture files."""

FORMATS = ()
