"""What outlasts a run: recipe versions, run history and the effect ledger."""
