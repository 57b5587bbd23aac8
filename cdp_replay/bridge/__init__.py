"""What `aio` and `sync` share: a Trio thread, and objects that stand in for those that live on it."""
