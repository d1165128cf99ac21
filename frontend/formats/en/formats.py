# The English here is British, and Django's is American.
DATE_FORMAT = "j F Y"
