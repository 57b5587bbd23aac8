"""Files past each limit, and what it costs the command to refuse them."""
