"""What explains a run: its log, snapshots, traffic and bundle, and the redaction that all of them pass through."""
