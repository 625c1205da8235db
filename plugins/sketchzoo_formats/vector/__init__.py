"""Documents that drawing programs save."""

FORMATS = ()
