"""A step that writes: consent, the ledger, the gate, the answer and the record. `effects/` has the rules."""
